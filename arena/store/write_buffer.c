#include "arena/store/write_buffer.h"

#include <string.h>

enum { MAX_AGE_US = 300000, MAX_BYTES = 16 << 20 };

void write_buffer_add(write_buffer *buffer, const buffered_match *match) {
    const match_result *result = &match->result;
    pthread_mutex_lock(&buffer->lock);
    if (buffer->count == 0) {
        buffer->oldest_us = clock_now_us();
    }
    *APPEND(buffer->items, buffer->count) = *match;
    buffer->bytes += sizeof *match + (size_t)result->steps + result->commentary.size +
                     result->output.size + result->output_steps.size;
    pthread_mutex_unlock(&buffer->lock);
}

void write_buffer_await_room(write_buffer *buffer) {
    pthread_mutex_lock(&buffer->lock);
    while (buffer->bytes > MAX_BYTES) {
        pthread_cond_wait(&buffer->emptied, &buffer->lock);
    }
    pthread_mutex_unlock(&buffer->lock);
}

bool write_buffer_holds(const write_buffer *buffer, const match_key *key) {
    for (size_t i = 0; i < buffer->count; i++) {
        const match_key *held = &buffer->items[i].key;
        if (held->seed == key->seed && !buffer->items[i].reused &&
            strcmp(held->plugin->identity.hex, key->plugin->identity.hex) == 0 &&
            strcmp(held->params, key->params) == 0) {
            return true;
        }
    }
    return false;
}

bool write_buffer_flush(write_buffer *buffer, store *db, desc_error *error) {
    pthread_mutex_lock(&buffer->lock);
    buffered_match *items = buffer->items;
    size_t count = buffer->count;
    buffer->items = NULL;
    buffer->count = buffer->bytes = 0;
    pthread_cond_broadcast(&buffer->emptied);
    pthread_mutex_unlock(&buffer->lock);
    if (count == 0) {
        return true;
    }
    record_begin(db);
    for (buffered_match *each = items; each < items + count; each++) {
        int64_t match = each->reused ? each->reused : record_match(db, &each->key, &each->result);
        if (each->place.run) {
            record_place(db, &each->place, match, each->reused);
        }
        free((char *)each->key.params);
        result_free(&each->result);
    }
    free(items);
    return record_commit(db, error);
}

bool write_buffer_flush_if_due(write_buffer *buffer, store *db, desc_error *error) {
    pthread_mutex_lock(&buffer->lock);
    bool due = buffer->bytes > MAX_BYTES || clock_now_us() - buffer->oldest_us >= MAX_AGE_US;
    pthread_mutex_unlock(&buffer->lock);
    return !due || write_buffer_flush(buffer, db, error);
}
