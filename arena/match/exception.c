#include "arena/match/exception.h"

#include <signal.h>
#include <stdio.h>
#include <string.h>
#include <sys/param.h>
#include <sys/wait.h>

/* As libstdc++ words it. Only a std::exception has a text. */
#define BEFORE_TYPE "terminate called after throwing an instance of '"
#define BEFORE_TEXT "'\n  what():  "

enum { MAX_TYPE_BYTES = 100 };

bool exception_note(const worker_report *report, const desc_bytes *output, match_log *log) {
    bool aborted = WIFSIGNALED(report->status) && WTERMSIG(report->status) == SIGABRT;
    const char *type =
        aborted ? memmem(output->data, output->size, BEFORE_TYPE, strlen(BEFORE_TYPE)) : NULL;
    if (!type) {
        return false;
    }
    type += strlen(BEFORE_TYPE);
    size_t type_size = strcspn(type, "'\n");
    bool has_text = strncmp(type + type_size, BEFORE_TEXT, strlen(BEFORE_TEXT)) == 0;
    const char *text = has_text ? type + type_size + strlen(BEFORE_TEXT) : "";
    snprintf(log->assertion, sizeof log->assertion, "uncaught exception %.*s%s%.*s",
             (int)MIN(type_size, MAX_TYPE_BYTES), type, has_text ? ": " : "",
             (int)strcspn(text, "\n"), text);
    return true;
}
