/* A gradebook that is accepted can be filled in, and what is written reads back cell for cell. */
#include "arena/grade/gradebook.h"

#include <string.h>

#include "tests/fuzz/fuzz.h"

static void check_round_trip(const gradebook *book) {
    char *written;
    size_t size;
    FILE *out = must(open_memstream(&written, &size));
    spreadsheet_print(out, &book->table, "\n");
    fclose(out);
    /* The delimiter is given, since quoting no more than is needed may make another one likelier.
     */
    char *text = string_format("sep=%c\n%s", book->table.delimiter, written);
    spreadsheet again;
    INSIST(spreadsheet_parse(&(desc_text){"output", text, strlen(text)}, &again, &(desc_error){0}));
    INSIST(again.count == book->table.count);
    for (size_t row = 0; row < again.count; row++) {
        INSIST(again.rows[row].count == book->table.rows[0].count);
        for (size_t i = 0; i < again.rows[row].count; i++) {
            INSIST(strcmp(again.rows[row].items[i], book->table.rows[row].items[i]) == 0);
        }
    }
    spreadsheet_free(&again);
    free(text);
    free(written);
}

int LLVMFuzzerTestOneInput(const uint8_t *data, size_t size) {
    const char *const columns[] = {NULL, "Snake"};
    for (size_t i = 0; i < COUNT_OF(columns); i++) {
        gradebook book;
        if (gradebook_parse("input", &(desc_bytes){(char *)data, size}, columns[i], &book,
                            &(desc_error){0})) {
            INSIST(book.column < book.table.rows[0].count);
            INSIST(book.details_end <= book.column);
            for (size_t k = 0; k < book.count; k++) {
                INSIST(book.students[k].row > 0 && book.students[k].row < book.table.count);
            }
            check_round_trip(&book);
        }
        gradebook_free(&book);
    }
    return 0;
}
