#include "arena/views/web/document.h"

#include <sha2.h>
#include <string.h>

#include "arena/base/embed.h"
#include "arena/base/memory.h"
#include "arena/views/web/pack.h"

EMBED_TEXT(page_html, "arena/views/web/assets/page.html");
EMBED_TEXT(player_html, "arena/views/web/assets/player.html");
EMBED_TEXT(page_style, PAGE_BUNDLES "/report.css");
EMBED_TEXT(page_script, PAGE_BUNDLES "/main.js");

/* ---- The policy ---- */

static char *hash_of(const char *text) {
    uint8_t hash[SHA256_DIGEST_LENGTH];
    SHA2_CTX state;
    SHA256Init(&state);
    SHA256Update(&state, (const uint8_t *)text, strlen(text));
    SHA256Final(hash, &state);
    return base64_of(hash, sizeof hash);
}

/* The browser is to run this style and this script, fetch nothing, and make no markup of text. */
static void write_policy(FILE *out, const char *style, const char *script) {
    char *style_hash = hash_of(style);
    char *script_hash = hash_of(script);
    fprintf(out,
            "<meta http-equiv=\"Content-Security-Policy\" content=\"default-src 'none'; "
            "style-src 'sha256-%s'; script-src 'sha256-%s'; img-src data:; base-uri 'none'; "
            "form-action 'none'; require-trusted-types-for 'script'\">",
            style_hash, script_hash);
    free(style_hash);
    free(script_hash);
}

/* ---- The data ---- */

typedef struct data_sink {
    FILE *out; /* NULL to count only */
    size_t size;
} data_sink;

static void sink_add(data_sink *sink, const char *bytes, size_t size) {
    sink->size += size;
    if (sink->out) {
        fwrite(bytes, 1, size, sink->out);
    }
}

/* Only a '<' can end a script element or change how it is read, and JSON has one only in a string,
 * where it may be escaped. */
static int sink_add_json(const char *bytes, size_t size, void *sink) {
    const char *end = bytes + size;
    for (const char *sign; (sign = memchr(bytes, '<', (size_t)(end - bytes))); bytes = sign + 1) {
        sink_add(sink, bytes, (size_t)(sign - bytes));
        sink_add(sink, "\\u003c", strlen("\\u003c"));
    }
    sink_add(sink, bytes, (size_t)(end - bytes));
    return 0;
}

static size_t write_data(FILE *out, const json_t *value) {
    data_sink sink = {.out = out};
    size_t flags = JSON_COMPACT | JSON_ENCODE_ANY | JSON_ENSURE_ASCII | JSON_REAL_PRECISION(15);
    if (json_dump_callback(value, sink_add_json, &sink, flags) != 0) {
        out_of_memory();
    }
    return sink.size;
}

size_t document_data_size(const json_t *value) {
    return write_data(NULL, value);
}

/* ---- The document ---- */

size_t document_frame_size(void) {
    enum { POLICY_AND_TAGS_BYTES = 512 };
    return strlen(page_html) + strlen(player_html) + strlen(page_style) + strlen(page_script) +
           POLICY_AND_TAGS_BYTES;
}

/* Copies page.html up to the comment that holds a part's place, and returns what follows it. */
static const char *write_up_to(FILE *out, const char *html, const char *placeholder) {
    const char *found = strstr(html, placeholder);
    fwrite(html, 1, (size_t)(found - html), out);
    return found + strlen(placeholder);
}

void document_write(FILE *out, json_t *data) {
    const char *rest = write_up_to(out, page_html, "<!-- policy -->");
    write_policy(out, page_style, page_script);
    rest = write_up_to(out, rest, "<!-- style -->");
    fprintf(out, "<style>%s</style>", page_style);
    rest = write_up_to(out, rest, "<!-- player -->");
    fputs(player_html, out);
    rest = write_up_to(out, rest, "<!-- data and script -->");
    fputs("<script type=\"application/json\" id=\"data\">", out);
    write_data(out, data);
    fprintf(out, "</script>\n<script type=\"module\">%s</script>%s", page_script, rest);
    json_decref(data);
}
