/* inih delivers each section, key and value. Left to itself it splits long lines, takes an indented
 * key for a continuation, sees a comment in a quoted ';' and never reports an empty section. So it
 * is given each line trimmed, and only as far as a ';' or the end of its buffer; what it delivers
 * is then completed with the rest of the line. */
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
    size_t given;    /* how much of `line` inih has */
    bool is_pending; /* inih has delivered nothing for `line` yet */
    const ini_handlers *handlers;
    void *context;
    desc_error *error;
    bool failed;
} reader;

static bool is_heading(const desc_line *line) {
    return line->start[0] == '[';
}

static size_t without_end_blanks(const char *text, size_t length) {
    while (length > 0 && isspace((unsigned char)text[length - 1])) {
        length--;
    }
    return length;
}

/* A heading gets a ']', in case its own is beyond what is given. */
static char *give_line(char *buffer, int size, void *stream) {
    reader *in = stream;
    if (in->is_pending && is_heading(&in->line)) {
        snprintf(buffer, (size_t)size, "="); /* a section is only delivered with a key */
        return buffer;
    }
    if (in->failed || in->is_pending || !desc_format_next(in->text, &in->line)) {
        return NULL;
    }
    const char *start = in->line.start;
    in->given = without_end_blanks(start, MIN(strcspn(start, ";\n"), (size_t)size - 3));
    in->is_pending = true;
    snprintf(buffer, (size_t)size, "%.*s%s", (int)in->given, start,
             is_heading(&in->line) ? "]" : "");
    return buffer;
}

/* What inih delivered, followed by the line from byte `rest` on. */
static char *completed(const reader *in, const char *delivered, size_t rest) {
    return string_format("%s%.*s", delivered, (int)(in->line.length - rest), in->line.start + rest);
}

static bool take_section(reader *in, char *heading) {
    char *close = strchr(heading, ']');
    if (!close) {
        return desc_fail(in->error, "this section's name is not closed; add ']'");
    }
    const char *after = close + 1 + strspn(close + 1, " \t");
    if (*after && *after != ';' && *after != '#') {
        return desc_fail(in->error, "text follows the section's name; give it a line of its own");
    }
    heading[without_end_blanks(heading, (size_t)(close - heading))] = '\0';
    return in->handlers->section(in->context, heading + strspn(heading, " \t"), in->line.number,
                                 in->error);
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
    return !is_heading(line) && *at != '=' && (*at != ':' || has_parameter);
}

static bool take_entry(reader *in, const char *key, const char *text) {
    long line = in->line.number;
    ini_value value = {0};
    bool continues = false;
    bool ok = ini_value_add(&value, text, strlen(text), &continues, in->error);
    desc_line ahead = in->line;
    while (ok && continues && desc_format_next(in->text, &ahead) && goes_on_with_list(&ahead)) {
        in->line = ahead;
        ok = ini_value_add(&value, ahead.start, ahead.length, &continues, in->error);
    }
    if (ok && !in->handlers->entry(in->context, key, &value, line, in->error)) {
        in->line.number = line; /* the key's, not the list's last */
        ok = false;
    }
    ini_value_free(&value);
    return ok;
}

/* inih keeps 49 bytes of a section's name, so its rest may start before `given`. */
static int on_delivery(void *user, const char *section, const char *key, const char *value) {
    reader *in = user;
    bool is_section = is_heading(&in->line);
    char *text =
        is_section ? completed(in, section, 1 + strlen(section)) : completed(in, value, in->given);
    in->is_pending = false;
    in->failed = !(is_section ? take_section(in, text) : take_entry(in, key, text));
    if (in->failed) {
        desc_error_locate(in->error, in->text->name, in->line.number, 0);
    }
    free(text);
    return !in->failed;
}

bool ini_read(const desc_text *text, const ini_handlers *handlers, void *context,
              desc_error *error) {
    if (!desc_text_next(text, &(desc_line){0})) {
        return desc_fail_at(error, text->name, 1, 0,
                            "the file is empty; for the defaults leave it out, or give it a line "
                            "such as [rules]");
    }
    /* Text copied from a web page or a word processor has no-break spaces for its blanks. */
    char *spaced = string_replace(text->data, text->size, "\u00A0", " ");
    desc_text plain = {text->name, spaced, strlen(spaced)};
    reader in = {.text = &plain, .handlers = handlers, .context = context, .error = error};
    ini_parse_stream(give_line, &in, on_delivery, &in);
    desc_text_free(&plain);
    if (in.is_pending) {
        return desc_fail_at(error, text->name, in.line.number, 0,
                            "expected `key = value` or `[section]`; a comment starts with ';', "
                            "and a list goes on to the next line after a comma");
    }
    return !in.failed;
}
