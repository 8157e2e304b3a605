#include "arena/match/printed.h"

#include <endian.h>
#include <string.h>

#include "arena/base/memory.h"
#include "arena/base/safe_text.h"

typedef struct record {
    uint32_t step, size;
} record;

bool printed_next(const match_result *result, printed_part *part) {
    part->offset += part->size;
    part->size = result->output.size - part->offset;
    part->step = UNKNOWN_STEP;
    if (part->records_read < result->output_steps.size / sizeof(record)) {
        record next;
        memcpy(&next, result->output_steps.data + part->records_read++ * sizeof next, sizeof next);
        if (le32toh(next.size) <= part->size && le32toh(next.step) <= result->steps) {
            part->step = le32toh(next.step);
            part->size = le32toh(next.size);
        }
    }
    return part->size > 0;
}

void printed_write_record(FILE *records, int64_t step, size_t size) {
    fwrite(&(record){htole32((uint32_t)step), htole32((uint32_t)size)}, sizeof(record), 1, records);
}

char *printed_at(const match_result *result, int64_t step) {
    for (printed_part part = {0}; printed_next(result, &part) && part.step <= step;) {
        if (part.step == step) {
            const char *text = result->output.data + part.offset;
            return safe_lines(text, part.size - (text[part.size - 1] == '\n'));
        }
    }
    return NULL;
}

json_t *printed_to_json(const match_result *result) {
    json_t *parts = result->output.size > 0 ? must(json_array()) : NULL;
    for (printed_part part = {0}; printed_next(result, &part);) {
        char *text = safe_lines(result->output.data + part.offset, part.size);
        json_t *step = part.step == UNKNOWN_STEP ? json_null() : json_integer(part.step);
        json_array_append_new(parts, must(json_pack("{soss}", "step", step, "text", text)));
        free(text);
    }
    return parts;
}

void printed_from_json(const json_t *parts, match_result *result) {
    free(result->output.data);
    free(result->output_steps.data);
    FILE *out = must(open_memstream(&result->output.data, &result->output.size));
    FILE *records = must(open_memstream(&result->output_steps.data, &result->output_steps.size));
    double last = -1;
    for (size_t i = 0; i < json_array_size(parts); i++) {
        const json_t *step = json_object_get(json_array_get(parts, i), "step");
        const char *text = json_string_value(json_object_get(json_array_get(parts, i), "text"));
        double number = json_number_value(step);
        if (text && json_is_null(step)) {
            fputs(text, out);
            last = (double)result->steps;
        } else if (text && *text && number >= last + 1 && number <= (double)result->steps) {
            fputs(text, out);
            printed_write_record(records, (int64_t)number, strlen(text));
            last = number;
        }
    }
    fclose(out);
    fclose(records);
}
