/* Left to itself inih splits long lines, takes an indented key for a continuation, cuts section
 * names short and never reports an empty section. So it is given one trimmed line at a time, cut to
 * fit its buffer, and it finds the keys; values and section names come from the uncut line. */
#include "arena/inputs/config/ini.h"

#include <ctype.h>
#include <stdio.h>
#include <string.h>
#include <sys/param.h>

#include <ini.h>

#include "core/formats/formats.h"

typedef struct reader {
    const desc_text *text;
    desc_line line;
    const ini_handlers *handlers;
    void *context;
    desc_error *error;
    bool awaits_entry; /* inih has been given a line and has not found a key in it yet */
    bool failed;
} reader;

static bool note_result(reader *in, bool ok, long line) {
    if (!ok) {
        desc_error_locate(in->error, in->text->name, line, 0);
        in->failed = true;
    }
    return ok;
}

static bool take_section(reader *in) {
    const char *end = in->line.start + in->line.length;
    const char *close = memchr(in->line.start, ']', in->line.length);
    if (!close) {
        return desc_fail(in->error, "this section's name is not closed; add ']'");
    }
    const char *after = close + 1 + strspn(close + 1, " \t");
    if (after < end && *after != ';' && *after != '#') {
        return desc_fail(in->error, "text follows the section's name; give it a line of its own");
    }
    const char *start = in->line.start + 1 + strspn(in->line.start + 1, " \t");
    while (close > start && isblank((unsigned char)close[-1])) {
        close--;
    }
    char *name = bytes_copy(start, (size_t)(close - start));
    bool ok = in->handlers->section(in->context, name, in->line.number, in->error);
    free(name);
    return ok;
}

static char *give_line(char *buffer, int size, void *stream) {
    reader *in = stream;
    if (in->failed || in->awaits_entry || !desc_format_next(in->text, &in->line)) {
        return NULL;
    }
    in->awaits_entry = in->line.start[0] != '[';
    if (!in->awaits_entry && !note_result(in, take_section(in), in->line.number)) {
        return NULL;
    }
    snprintf(buffer, (size_t)size, "%.*s\n", (int)MIN(in->line.length, (size_t)size - 3),
             in->line.start);
    return buffer;
}

/* After a stray comma comes "seed = 3" or "seed: 3"; a list goes on with "planner:effort=4". */
static bool goes_on_with_list(const desc_line *line) {
    const char *at = line->start;
    while (isalpha((unsigned char)*at) || *at == '_') {
        at++;
    }
    at += strspn(at, " \t");
    bool has_parameter =
        !isblank((unsigned char)at[*at == ':']) && memchr(line->start, '=', line->length) != NULL;
    return line->start[0] != '[' && *at != '=' && (*at != ':' || has_parameter);
}

static bool read_value(reader *in, ini_value *value) {
    size_t skipped = strcspn(in->line.start, "=:") + 1;
    bool continues = false;
    bool ok = ini_value_add(value, in->line.start + skipped, in->line.length - skipped, &continues,
                            in->error);
    desc_line ahead = in->line;
    while (ok && continues && desc_format_next(in->text, &ahead) && goes_on_with_list(&ahead)) {
        in->line = ahead;
        ok = ini_value_add(value, ahead.start, ahead.length, &continues, in->error);
    }
    return ok;
}

static int take_entry(void *user, const char *section, const char *key, const char *cut_value) {
    (void)section;
    (void)cut_value;
    reader *in = user;
    long line = in->line.number;
    ini_value value = {0};
    in->awaits_entry = false;
    bool ok = read_value(in, &value);
    ok = note_result(in, ok, in->line.number) &&
         note_result(in, in->handlers->entry(in->context, key, &value, line, in->error), line);
    ini_value_free(&value);
    return ok;
}

/* Text copied from a web page or a word processor has no-break spaces for its blanks. */
static desc_text with_plain_spaces(const desc_text *text) {
    desc_text plain = {text->name, allocate(text->size + 1, 1), 0};
    for (const char *at = text->data; *at; at++) {
        bool no_break = strncmp(at, "\u00A0", 2) == 0;
        plain.data[plain.size++] = (char)(no_break ? ' ' : *at);
        at += no_break;
    }
    return plain;
}

bool ini_read(const desc_text *text, const ini_handlers *handlers, void *context,
              desc_error *error) {
    if (!desc_text_next(text, &(desc_line){0})) {
        return desc_fail_at(error, text->name, 1, 0,
                            "the file is empty; for the defaults leave it out, or give it a line "
                            "such as [rules]");
    }
    desc_text plain = with_plain_spaces(text);
    reader in = {.text = &plain, .handlers = handlers, .context = context, .error = error};
    ini_parse_stream(give_line, &in, take_entry, &in);
    desc_text_free(&plain);
    if (in.awaits_entry) {
        return desc_fail_at(error, text->name, in.line.number, 0,
                            "expected `key = value` or `[section]`; a comment starts with ';', "
                            "and a list goes on to the next line after a comma");
    }
    return !in.failed;
}
