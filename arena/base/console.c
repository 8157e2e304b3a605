#include "arena/base/console.h"

#include <stdarg.h>
#include <string.h>
#include <unistd.h>

#include "arena/base/memory.h"
#include "arena/base/safe_text.h"

bool console_is_terminal(FILE *stream) {
    const char *term = getenv("TERM");
    return isatty(fileno(stream)) && term && *term && strcmp(term, "dumb") != 0;
}

bool console_has_colour(FILE *stream) {
    const char *no_colour = getenv("NO_COLOR");
    return console_is_terminal(stream) && !(no_colour && *no_colour);
}

static void print_safely(FILE *stream, const char *after, const char *format, va_list values) {
    char *text = string_format_list(format, values);
    char *safe = safe_lines(text, strlen(text));
    if (stream == stderr) {
        fflush(stdout); /* so that the two keep their order when they go to one place */
    }
    fprintf(stream, "%s%s", safe, after);
    free(safe);
    free(text);
}

void console_print(FILE *stream, const char *format, ...) {
    va_list values;
    va_start(values, format);
    print_safely(stream, "", format, values);
    va_end(values);
}

void console_note(const char *format, ...) {
    va_list values;
    va_start(values, format);
    print_safely(stderr, "\n", format, values);
    va_end(values);
}

void console_error(const desc_error *error) {
    console_note("desc: %s", error->message);
}
