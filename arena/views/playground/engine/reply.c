#include "arena/views/playground/engine/reply.h"

#include <string.h>

#include "arena/match/protocol/commentary.h"

void reply_string(const char *key, const char *text) {
    reply_text(key, text, strlen(text));
}

bool reply_status(bool ok, const desc_error *error) {
    if (!ok) {
        reply_string("error", error->message);
    }
    return ok;
}

void reply_remarks(const char *commentary, size_t size) {
    commentary_cursor at = {0};
    for (remark next; commentary_read(commentary, size, &at, &next);) {
        reply_item("remarks");
        reply_number("step", (double)next.step);
        reply_number("kind", next.kind);
        reply_number("row", next.cell.row);
        reply_number("col", next.cell.col);
        reply_text("text", next.text, next.length);
    }
}
