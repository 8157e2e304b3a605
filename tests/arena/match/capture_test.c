#include <criterion/criterion.h>
#include <fcntl.h>
#include <unistd.h>

#include "arena/base/memory.h"
#include "arena/match/capture.h"
#include "arena/match/printed.h"

Test(capture, a_separator_is_found_wherever_the_reads_cut_it) {
    char stream[4 + sizeof(output_separator)] = "a\xFE";
    memcpy(stream + 2, &(output_separator){OUTPUT_SEPARATOR, 5}, sizeof(output_separator));
    memcpy(stream + sizeof stream - 2, (char[]){'b', '\xFE'}, 2);
    capture *kept = allocate(1, sizeof *kept);
    int ends[2];
    cr_assert_eq(pipe2(ends, O_NONBLOCK), 0);
    for (size_t cut = 1; cut < sizeof stream; cut++) {
        cr_assert(write(ends[1], stream, cut) > 0 && capture_read(kept, ends[0]));
        cr_assert(write(ends[1], stream + cut, sizeof stream - cut) > 0 &&
                  capture_read(kept, ends[0]));
        match_result result = {.steps = 9};
        result.output = capture_take_by_step(kept, result.steps, &result.output_steps);
        char *first = printed_at(&result, 5), *last = printed_at(&result, 9);
        cr_expect_str_eq(first, "a\\xfe", "cut at %zu", cut);
        cr_expect_str_eq(last, "b\\xfe", "cut at %zu", cut);
        free(first);
        free(last);
        result_free(&result);
    }
    free(kept);
}
