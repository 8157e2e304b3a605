#include "arena/views/playground/engine/reply.h"

#include <string.h>

void reply_string(const char *key, const char *text) {
    reply_text(key, text, strlen(text));
}

bool reply_status(bool ok, const desc_error *error) {
    if (!ok) {
        reply_string("error", error->message);
    }
    return ok;
}
