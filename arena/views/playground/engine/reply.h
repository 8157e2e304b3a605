/* How the engine answers JavaScript. While an exported function runs, it fills an object key by
 * key; assets/engine.js is the other half, and has the type of each reply. Whatever is passed in
 * either direction is copied. */
#pragma once

#include <stddef.h>
#include <stdint.h>

#include "core/base/error.h"

/* Declares a function that JavaScript calls, and starts its definition. */
/* NOLINTBEGIN(bugprone-macro-parentheses): a declaration cannot stand in them */
#define EXPORTED(signature)                                                                        \
    __attribute__((visibility("default"))) signature;                                              \
    signature
/* NOLINTEND(bugprone-macro-parentheses) */

void reply_number(const char *key, double value);
void reply_text(const char *key, const char *text, size_t length);
void reply_bytes(const char *key, const void *bytes, size_t size);

/* Adds an object to the reply's list of that name. Later keys go into that object. */
void reply_item(const char *list);

/* Tells the caller at once how much of the call is done, from 0 to 1. */
void reply_progress(double part);

/* Throws a JavaScript exception at once. What the call has allocated is lost. */
_Noreturn void reply_abort(const char *reason);

void reply_string(const char *key, const char *text);

/* Adds a match's notes and marks to the list "remarks". */
void reply_remarks(const char *commentary, size_t size);

/* Unless `ok`, has the caller throw an InputError once the function has returned. Returns `ok`. */
bool reply_status(bool ok, const desc_error *error);
