/* Bytes as text that is safe anywhere in a page. */
#ifndef ARENA_VIEWS_WEB_BASE64_H
#define ARENA_VIEWS_WEB_BASE64_H

#include <stddef.h>
#include <stdint.h>

/* As in RFC 4648, with padding. The caller frees it. */
char *base64_of(const uint8_t *bytes, size_t size);

#endif
