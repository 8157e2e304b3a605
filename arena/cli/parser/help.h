/* The documents that are made from the commands' descriptions. `commands` ends in NULL. */
#pragma once

#include <stdio.h>

#include "arena/cli/parser/command.h"

void help_print_overview(FILE *out, const command *const *commands);
void help_print_command(FILE *out, const command *which);
void help_print_man_page(FILE *out, const command *const *commands);
void help_print_completion(FILE *out, const command *const *commands);

/* "-c, --config FILE", and the help with its choices. The caller frees them. */
char *flag_synopsis(const flag *which);
char *flag_explanation(const flag *which);

extern const char help_introduction[], help_operands[], help_exit_statuses[];
