/* Submissions in zip and tar archives. On line.grid, two steps east score 16, and four 42. */
#include "tests/support/arena.h"
#include "tests/support/class.h"

/* Also checks that nothing stays behind in $TMPDIR. */
static ran run_on(const char *operands) {
    ran result = SHELL("mkdir -p tmp; TMPDIR=$PWD/tmp desc run %s -g %s", operands, line_grid());
    AWAIT(*SHELL("ls -A tmp").out == '\0')
    return result;
}

Test(archive, a_class_plays_alike_from_a_folder_and_from_every_kind_of_archive) {
    submit_walker("class/ann.c", 2);
    submit_walker("class/ben/src/mine.c", 4);
    succeeded(SHELL("zip -qr wrapped.zip class && tar -czf wrapped.tar.gz class && cd class && "
                    "zip -qr ../flat.ZIP . && tar -cf ../flat.tar ."));
    const char *expected = timeless_matches(DESC_JSON("run", "class", "-g", line_grid()));
    const char *const archives[] = {"wrapped.zip", "wrapped.tar.gz", "flat.ZIP", "flat.tar"};
    for (size_t i = 0; i < sizeof archives / sizeof *archives; i++) {
        json_t *run = json_of(succeeded(run_on(text_of("%s --format json", archives[i]))).out);
        cr_expect_str_eq(timeless_matches(run), expected, "%s", archives[i]);
        cr_expect_eq(integer_at(run, "played"), 0);
    }
}

Test(archive, one_students_archive_is_one_entrant_wherever_it_lies) {
    submit_walker("hw5/mine.c", 4);
    scratch_file("hw5/test.c", "int main(void) {}\n");
    succeeded(SHELL("mkdir -p class/ben; zip -qr class/ann.zip hw5; tar -czf class/ben/hw.tgz hw5; "
                    "zip -qr class.zip class"));
    succeeded(run_on("class.zip"));
    EXPECT_VERDICT("ann", "42 hw5/mine.c | hw5/test.c");
    EXPECT_VERDICT("ben", "42 hw.tgz/hw5/mine.c | hw.tgz/hw5/test.c");
    succeeded(run_on("class/ann.zip"));
    cr_expect_eq(count_at(DESC_JSON("grade"), ""), 1);
    cr_expect_eq(integer_at(DESC_JSON("play", "class/ann.zip", "line.grid"), "score"), 42);
}

Test(archive, no_link_is_followed_and_nothing_lands_outside) {
    submit_walker("mine.c", 2);
    submit_walker("elsewhere/secret.c", 4);
    scratch_file("note", "");
    succeeded(SHELL("mkdir class; ln -s $PWD/elsewhere/secret.c link.c; ln -s $PWD/elsewhere door; "
                    "zip -qy class/ann.zip link.c; tar -cf class/ben.tar mine.c door; "
                    "for to in door/x ../../../elsewhere/y $PWD/elsewhere/z; do "
                    "tar -rPf class/ben.tar --transform \"s|note|$to|\" note; done"));
    succeeded(run_on("class"));
    EXPECT_HAS(verdict_on("ann"), "rejected: it holds no source file; found link.c");
    EXPECT_HAS(verdict_on("ben"), "16 mine.c |");
    cr_expect_str_eq(SHELL("ls elsewhere").out, "secret.c\n");
}

Test(archive, one_that_is_damaged_or_past_a_limit_costs_only_its_student) {
    submit_walker("mine.c", 4);
    succeeded(SHELL("mkdir class many; zip -q class/good.zip mine.c; "
                    "head -c 200 class/good.zip > class/cut.zip; : > class/empty.zip; "
                    "zip -q -P word class/locked.zip mine.c; "
                    "truncate -s 129M zeros; zip -q1 class/large.zip mine.c zeros; "
                    "(cd many; seq 10001 | xargs touch); tar -cf class/many.tar mine.c many; "
                    "cp class/good.zip 0.zip; for i in 1 2 3; do zip -q $i.zip $((i - 1)).zip; "
                    "done; cp 2.zip class/nested.zip; cp 3.zip class/deep.zip"));
    succeeded(run_on("class"));
    EXPECT_VERDICT("good", "42 mine.c |");
    EXPECT_VERDICT("nested", "42 1.zip/0.zip/mine.c |");
    EXPECT_HAS(verdict_on("cut"), "cut.zip cannot be opened: it is damaged");
    EXPECT_HAS(verdict_on("empty"), "rejected");
    EXPECT_HAS(verdict_on("locked"), "encrypted");
    EXPECT_HAS(verdict_on("large"), "more than the limit of 128 MiB");
    EXPECT_HAS(verdict_on("many"), "more than the limit of 10000 files");
    EXPECT_HAS(verdict_on("deep"), "deeper than the limit of 3");
}

Test(archive, so_does_a_students_part_of_the_download) {
    submit_walker("ann_11_501_mine.c", 4);
    submit_walker("ben_12_502_mine.c", 4);
    succeeded(SHELL("truncate -s 129M ben_12_503_data.bin; zip -q1 class.zip ann_* ben_*"));
    succeeded(run_on("class.zip --set submissions.layout=canvas"));
    EXPECT_VERDICT("ann", "42 mine.c |");
    EXPECT_HAS(verdict_on("ben"), "data.bin cannot be unpacked");
    succeeded(SHELL("head -c 300 class.zip > cut.zip"));
    EXPECT_REFUSED(run_on("cut.zip --set submissions.layout=canvas"), "cut.zip: cannot open it");
}

Test(archive, no_part_of_a_damaged_tar_archive_plays) {
    submit_walker("early.c", 2);
    submit_walker("mine.c", 4);
    succeeded(SHELL("mkdir class; tar --format=ustar -cf whole.tar early.c mine.c; cd class; "
                    "for name in whole header zeros; do cp ../whole.tar $name.tar; done; "
                    "head -c 1024 whole.tar >cut.tar; gzip <whole.tar >sum.tgz; "
                    "put() { dd of=$1 bs=1 seek=$2 conv=notrunc; }; "
                    "printf 9 | put header.tar 1125; head -c 512 /dev/zero | put zeros.tar 1024; "
                    "printf 1234 | put sum.tgz $(($(wc -c <sum.tgz) - 8))"));
    succeeded(run_on("class --set submissions.entry=mine"));
    EXPECT_VERDICT("whole", "42 mine.c | early.c");
    const char *const damaged[] = {"header", "zeros", "cut", "sum"};
    for (size_t i = 0; i < sizeof damaged / sizeof *damaged; i++) {
        EXPECT_HAS(verdict_on(damaged[i]), "cannot be opened: it is damaged");
    }
}
