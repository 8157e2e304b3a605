#include "arena/match/data_lines.h"

#include <float.h>
#include <inttypes.h>
#include <jansson.h>
#include <string.h>
#include <sys/param.h>

#include "arena/base/memory.h"
#include "arena/base/safe_text.h"
#include "arena/base/value.h"

#define MARK "[DATA]"
#define BLANKS " \t\r"

static char *trimmed(char *text) {
    for (size_t end = strlen(text); end > 0 && strchr(BLANKS, text[end - 1]);) {
        text[--end] = '\0';
    }
    return text + strspn(text, BLANKS);
}

/* Gives the number as JSON writes it. A whole one stays exact. */
static bool parse_figure(char *text, figure *found) {
    const char *name = trimmed(strsep(&text, "="));
    int64_t whole;
    double real;
    desc_error unused;
    if (!text || !*name || strlen(name) > MAX_FIGURE_NAME) {
        return false;
    }
    snprintf(found->name, sizeof found->name, "%s", name);
    text = trimmed(text);
    if (parse_integer(text, INT64_MIN, INT64_MAX, &whole, &unused)) {
        snprintf(found->number, sizeof found->number, "%" PRId64, whole);
    } else if (parse_real(text, -DBL_MAX / 2, DBL_MAX / 2, &real, &unused)) {
        snprintf(found->number, sizeof found->number, "%.15g", real);
    } else {
        return false;
    }
    return true;
}

static void keep_figure(data_scanner *scanner, const figure *found) {
    size_t at = 0;
    while (at < MIN(scanner->count, MAX_FIGURES) &&
           strcmp(scanner->figures[at].name, found->name) != 0) {
        at++;
    }
    scanner->figures[at] = at < MAX_FIGURES ? *found : (figure){TOO_MANY_FIGURES, "1"};
    scanner->count = MAX(scanner->count, at + 1);
}

static void end_line(data_scanner *scanner) {
    bool is_whole = scanner->line_length <= MAX_DATA_LINE;
    scanner->line[MIN(scanner->line_length, MAX_DATA_LINE)] = '\0';
    scanner->line_length = 0;
    char *text = scanner->line + strspn(scanner->line, BLANKS);
    figure found;
    if (strncmp(text, MARK, strlen(MARK)) != 0) {
        return;
    }
    if (is_whole && parse_figure(text + strlen(MARK), &found)) {
        keep_figure(scanner, &found);
    } else {
        scanner->malformed++;
    }
}

void data_scan(data_scanner *scanner, const char *bytes, size_t size) {
    for (size_t at = 0; at < size; at++) {
        if (bytes[at] == '\n') {
            end_line(scanner);
        } else if (scanner->line_length <= MAX_DATA_LINE) {
            scanner->line[scanner->line_length++] = bytes[at];
        }
    }
}

void data_scanner_flush(data_scanner *scanner, FILE *out) {
    end_line(scanner);
    for (size_t i = 0; out && i < scanner->count; i++) {
        fprintf(out, MARK " %s = %s\n", scanner->figures[i].name, scanner->figures[i].number);
    }
    scanner->count = 0;
    scanner->malformed = 0;
}

static void scan_whole(const desc_bytes *output, data_scanner *scanner) {
    scanner->count = scanner->line_length = 0;
    scanner->malformed = 0;
    data_scan(scanner, output->data, output->size);
    end_line(scanner);
}

char *data_of_output(const desc_bytes *output) {
    data_scanner scanner;
    scan_whole(output, &scanner);
    if (scanner.count == 0) {
        return NULL;
    }
    json_t *object = must(json_object());
    for (size_t i = 0; i < scanner.count; i++) {
        char *name = safe_line(scanner.figures[i].name);
        json_object_set_new(object, name,
                            json_loads(scanner.figures[i].number, JSON_DECODE_ANY, NULL));
        free(name);
    }
    char *text = must(json_dumps(object, JSON_COMPACT | JSON_REAL_PRECISION(15)));
    json_decref(object);
    return text;
}

int64_t data_count_malformed(const desc_bytes *output) {
    data_scanner scanner;
    scan_whole(output, &scanner);
    return scanner.malformed;
}
