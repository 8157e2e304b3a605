/* Matches on their way to the database. A commit costs as much as dozens of matches, so they are
 * written a few times a second. Any thread may add one; the store's thread does the rest. */
#pragma once

#include <pthread.h>

#include "arena/store/record.h"

typedef struct buffered_match {
    match_place place; /* its run is 0 if it is part of none */
    int64_t reused;    /* the id of a stored match, or 0 for a new one, which has these: */
    match_key key;     /* its `params` is the buffer's to free, as the result is */
    match_result result;
} buffered_match;

typedef struct write_buffer {
    pthread_mutex_t lock;
    pthread_cond_t emptied;
    buffered_match *items;
    size_t count, bytes;
    int64_t oldest_us;
} write_buffer;

#define WRITE_BUFFER_EMPTY {.lock = PTHREAD_MUTEX_INITIALIZER, .emptied = PTHREAD_COND_INITIALIZER}

void write_buffer_add(write_buffer *buffer, const buffered_match *match);
/* Blocks while it is full, which bounds the memory when the disk is slow. */
void write_buffer_await_room(write_buffer *buffer);

/* Only while no thread is adding. */
bool write_buffer_holds(const write_buffer *buffer, const match_key *key);

/* Both leave it empty even if writing fails. The second waits until it is full or old enough. */
bool write_buffer_flush(write_buffer *buffer, store *db, desc_error *error);
bool write_buffer_flush_if_due(write_buffer *buffer, store *db, desc_error *error);
