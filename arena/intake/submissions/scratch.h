/* The temporary folder in which archives are unpacked and a platform's files get their own names.
 * It is made when first needed, and a process of its own removes it however the arena ends. Any
 * thread may use it. */
#pragma once

#include "arena/base/memory.h"

typedef struct scratch scratch;

scratch *scratch_create(void);
/* Returns once the folder is gone. Safe on NULL. */
void scratch_free(scratch *space);

/* Makes an empty folder that stands for the path `shown`. The caller frees `*path`. */
bool scratch_add_folder(scratch *space, const char *shown, char **path, desc_error *error);

/* Fills in the failure of a write to it, with its remedy; false. */
bool scratch_fail(const char *cause, desc_error *error);

/* A descriptor that holds off the removal while any process has it open. */
int scratch_lease(const scratch *space);

/* `text` with the paths that its folders stand for in their place, for the caller to free. */
char *scratch_translate(scratch *space, const char *text);
