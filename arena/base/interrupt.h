/* Ctrl-C, and SIGTERM and SIGHUP with it. They end the program at once with status 130, except
 * while code that has something to save or restore defers them. */
#pragma once

#include <stdbool.h>

void interrupt_install(void);

/* While deferred, an interrupt only breaks off system calls and sets `interrupted`. Whoever defers
 * must poll that and return soon; `main` then exits with status 130. Calls nest. */
void interrupt_defer(void);
void interrupt_resume(void);
bool interrupted(void);

/* Names the one half-written file to remove if the program is ended at once, or NULL. */
void interrupt_removes(const char *path);

/* Says whether standard error is in the middle of a line, which the prompt should not join. */
void interrupt_ends_line(bool open);
