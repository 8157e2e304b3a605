#include "arena/compile/cache.h"
#include "tests/arena/compile/submission.h"

TestSuite(build_cache, .init = enter_scratch);

static const char *identity(const char *path) {
    return text_of("%s", COMPILE(path).identity.hex);
}

/* From now on, only what is cached can be had. */
static void break_compiling(void) {
    setenv("TMPDIR", "/dev/null", 1);
}

Test(build_cache, a_moved_or_renamed_copy_is_the_same_entrant) {
    write_entrant("here/mine.c", "", "1");
    write_entrant("there/mine.c", "", "1");
    write_entrant("there/final.c", "", "1");
    compiled first = COMPILE("here/mine.c");
    succeeded(SHELL("rm -r .cache"));
    compiled moved = COMPILE("there/mine.c");
    cr_expect_str_eq(moved.identity.hex, first.identity.hex);
    cr_expect_str_eq(identity("there/final.c"), first.identity.hex);
    cr_assert_eq(moved.plugin.size, first.plugin.size);
    cr_expect_arr_eq(moved.plugin.data, first.plugin.data, first.plugin.size);
}

Test(build_cache, a_build_that_could_tell_its_name_is_known_by_that_too) {
    static const char *const uses[] = {"#include <assert.h>\nint n;\n#define VALUE (assert(n), 1)",
                                       "#define VALUE __FILE__[0]"};
    for (size_t i = 0; i < COUNT_OF(uses); i++) {
        write_entrant("here/first.c", uses[i], "VALUE");
        write_entrant("here/second.c", uses[i], "VALUE");
        write_entrant("there/first.c", uses[i], "VALUE");
        cr_expect_str_neq(identity("here/second.c"), identity("here/first.c"));
        cr_expect_str_eq(identity("there/first.c"), identity("here/first.c"));
    }
}

Test(build_cache, only_an_included_header_changes_the_entrant) {
    scratch_file("value.h", "#define VALUE 1\n");
    write_entrant("mine.c", "#include \"value.h\" /* not \"other.h\" */", "VALUE");
    const char *before = identity("mine.c");
    scratch_file("other.h", "#define OTHER\n");
    cr_expect_str_eq(identity("mine.c"), before);
    scratch_file("value.h", "#define VALUE 2\n");
    cr_expect_str_neq(identity("mine.c"), before);
    cr_expect_eq(answer_of(COMPILE("mine.c")), 2);
}

Test(build_cache, other_flags_make_another_entrant) {
    write_entrant("mine.c", "", "1");
    cr_expect_str_neq(text_of("%s", COMPILE("mine.c", .kind = BUILD_DEBUG).identity.hex),
                      identity("mine.c"));
}

Test(build_cache, nothing_is_compiled_twice_and_messages_follow_the_file) {
    write_entrant("old/good.c", "#warning careful", "1");
    write_entrant("old/bad.c", "", "+");
    COMPILE("old/good.c");
    COMPILE("old/bad.c");
    succeeded(SHELL("mv old new"));
    break_compiling();
    cr_expect_eq(answer_of(COMPILE("new/good.c")), 1);
    EXPECT_HAS(COMPILE("new/good.c").messages, "new/good.c:1:");
    expect_rejected(COMPILE("new/bad.c"), "new/bad.c:3:");
}

Test(build_cache, a_damaged_entry_is_built_again) {
    write_entrant("mine.c", "", "1");
    size_t size = COMPILE("mine.c").plugin.size;
    succeeded(SHELL("truncate -c -s 2000 .cache/desc/*"));
    cr_expect_eq(COMPILE("mine.c").plugin.size, size);
    break_compiling();
    cr_expect_eq(answer_of(COMPILE("mine.c")), 1);
}

Test(build_cache, compiling_works_where_no_cache_can_be_written) {
    write_entrant("mine.c", "", "1");
    setenv("XDG_CACHE_HOME", scratch_path("mine.c/cache"), 1);
    cr_expect_eq(answer_of(COMPILE("mine.c")), 1);
    unsetenv("XDG_CACHE_HOME");
    unsetenv("HOME");
    cr_expect_eq(answer_of(COMPILE("mine.c")), 1);
}

Test(build_cache, the_builds_longest_unused_make_room) {
    succeeded(
        SHELL("mkdir -p .cache/desc && cd .cache/desc && "
              "truncate -s %dM old.build new.build notes && touch -d 2001-01-01 old.build notes",
              CACHE_MAX_MIB * 2 / 3));
    write_entrant("mine.c", "", "1");
    COMPILE("mine.c");
    cr_expect_not(file_exists(".cache/desc/old.build"));
    cr_expect(file_exists(".cache/desc/new.build"));
    cr_expect(file_exists(".cache/desc/notes"));
}
