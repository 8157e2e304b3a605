#include "arena/views/web/document.h"

#include <sha2.h>
#include <string.h>

#include "arena/base/embed.h"
#include "arena/base/memory.h"
#include "arena/views/web/pack.h"

EMBED_TEXT(page_html, "arena/views/web/assets/page.html");
EMBED_TEXT(player_html, "arena/views/web/assets/player.html");
EMBED_TEXT(page_css, "arena/views/web/assets/page.css");
EMBED_TEXT(tables_css, "arena/views/web/assets/tables.css");
EMBED_TEXT(player_css, "arena/views/web/assets/player.css");
EMBED_TEXT(data_js, "arena/views/web/assets/data.js");
EMBED_TEXT(dom_js, "arena/views/web/assets/dom.js");
EMBED_TEXT(format_js, "arena/views/web/assets/format.js");
EMBED_TEXT(links_js, "arena/views/web/assets/links.js");
EMBED_TEXT(summary_js, "arena/views/web/assets/summary.js");
EMBED_TEXT(standings_js, "arena/views/web/assets/standings.js");
EMBED_TEXT(measures_js, "arena/views/web/assets/measures.js");
EMBED_TEXT(table_keys_js, "arena/views/web/assets/table_keys.js");
EMBED_TEXT(heat_map_js, "arena/views/web/assets/heat_map.js");
EMBED_TEXT(faults_js, "arena/views/web/assets/faults.js");
EMBED_TEXT(unpack_js, "arena/views/web/assets/unpack.js");
EMBED_TEXT(commentary_js, "arena/views/web/assets/commentary.js");
EMBED_TEXT(timeline_js, "arena/views/web/assets/timeline.js");
EMBED_TEXT(playback_js, "arena/views/web/assets/playback.js");
EMBED_TEXT(painter_js, "arena/views/web/assets/painter.js");
EMBED_TEXT(legend_js, "arena/views/web/assets/legend.js");
EMBED_TEXT(board_js, "arena/views/web/assets/board.js");
EMBED_TEXT(chart_js, "arena/views/web/assets/chart.js");
EMBED_TEXT(panel_js, "arena/views/web/assets/panel.js");
EMBED_TEXT(menus_js, "arena/views/web/assets/menus.js");
EMBED_TEXT(player_js, "arena/views/web/assets/player.js");
EMBED_TEXT(controls_js, "arena/views/web/assets/controls.js");
EMBED_TEXT(match_view_js, "arena/views/web/assets/match_view.js");
EMBED_TEXT(report_player_js, "arena/views/web/assets/report_player.js");
EMBED_TEXT(address_js, "arena/views/web/assets/address.js");
EMBED_TEXT(absence_js, "arena/views/web/assets/absence.js");
EMBED_TEXT(table_js, "arena/views/web/assets/table.js");
EMBED_TEXT(gaps_js, "arena/views/web/assets/gaps.js");
EMBED_TEXT(groups_js, "arena/views/web/assets/groups.js");
EMBED_TEXT(head_to_head_js, "arena/views/web/assets/head_to_head.js");
EMBED_TEXT(main_js, "arena/views/web/assets/main.js");

static const char *const sheets[] = {page_css, tables_css, player_css, NULL};

/* Each comes after those that it imports. */
static const char *const modules[] = {
    data_js,       dom_js,     format_js,     links_js,         address_js,    table_js,
    gaps_js,       summary_js, standings_js,  measures_js,      table_keys_js, heat_map_js,
    faults_js,     unpack_js,  commentary_js, timeline_js,      playback_js,   painter_js,
    legend_js,     board_js,   chart_js,      panel_js,         menus_js,      controls_js,
    match_view_js, player_js,  absence_js,    report_player_js, groups_js,     head_to_head_js,
    main_js,       NULL};

/* ---- The assets ---- */

static size_t total_length(const char *const *files) {
    size_t length = 0;
    for (; *files; files++) {
        length += strlen(*files);
    }
    return length;
}

/* A module inside a page has no address to be imported by. So all are joined into one, less their
 * imports, which leaves each name in scope where it was imported. Top-level names must differ. */
static char *join(const char *const *files) {
    char *joined = allocate(total_length(files) + 1, 1);
    char *out = joined;
    for (; *files; files++) {
        for (const char *line = *files, *end; *line; line = end) {
            bool is_import = strncmp(line, "import ", strlen("import ")) == 0;
            end = strchrnul(is_import ? strchrnul(line, ';') : line, '\n');
            end += *end == '\n';
            if (!is_import) {
                out = mempcpy(out, line, (size_t)(end - line));
            }
        }
    }
    return joined;
}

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
    return strlen(page_html) + strlen(player_html) + total_length(sheets) + total_length(modules) +
           POLICY_AND_TAGS_BYTES;
}

/* Copies page.html up to the comment that holds a part's place, and returns what follows it. */
static const char *write_up_to(FILE *out, const char *html, const char *placeholder) {
    const char *found = strstr(html, placeholder);
    fwrite(html, 1, (size_t)(found - html), out);
    return found + strlen(placeholder);
}

void document_write(FILE *out, json_t *data) {
    char *style = join(sheets);
    char *script = join(modules);
    const char *rest = write_up_to(out, page_html, "<!-- policy -->");
    write_policy(out, style, script);
    rest = write_up_to(out, rest, "<!-- style -->");
    fprintf(out, "<style>%s</style>", style);
    rest = write_up_to(out, rest, "<!-- player -->");
    fputs(player_html, out);
    rest = write_up_to(out, rest, "<!-- data and script -->");
    fputs("<script type=\"application/json\" id=\"data\">", out);
    write_data(out, data);
    fprintf(out, "</script>\n<script type=\"module\">%s</script>%s", script, rest);
    free(style);
    free(script);
    json_decref(data);
}
