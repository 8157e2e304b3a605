#include "tests/arena/compile/submission.h"

#include <dlfcn.h>
#include <sys/stat.h>

#include "arena/match/sandbox/landlock.h"

void enter_scratch(void) {
    cr_assert_eq(chdir(scratch_path("")), 0);
    cr_assert_eq(mkdir(".tmp", 0700), 0);
    setenv("XDG_CACHE_HOME", scratch_path(".cache"), 1);
    setenv("TMPDIR", scratch_path(".tmp"), 1);
}

void need_landlock(void) {
    int rules = landlock_create();
    if (rules < 0) {
        cr_skip_test("this kernel has no Landlock");
    }
    close(rules);
}

void write_entrant(const char *path, const char *before, const char *value) {
    scratch_file(path, text_of("%s\n__attribute__((visibility(\"default\")))\n"
                               "int answer(void) { return %s; }\n",
                               before, value));
}

compiled compile_as(compile_request request) {
    compiled result;
    desc_error error;
    cr_assert(compile_submission(&request, &result, &error), "%s", error.message);
    until_test_ends(bytes_copy(&result, sizeof result));
    return result;
}

int answer_of(compiled result) {
    cr_assert_not_null(result.plugin.data, "%s\n%s", result.rejection, result.messages);
    const char *name = text_of(".%s.so", digest_of(result.plugin.data, result.plugin.size).hex);
    void *plugin = dlopen(scratch_bytes(name, result.plugin.data, result.plugin.size), RTLD_NOW);
    cr_assert_not_null(plugin, "%s", dlerror());
    int (*answer)(void) = (int (*)(void))dlsym(plugin, "answer");
    cr_assert_not_null(answer);
    int value = answer();
    dlclose(plugin);
    return value;
}

void expect_rejected(compiled result, const char *part) {
    cr_assert(!result.plugin.data && result.rejection, "it compiled, and should not have: %s",
              part);
    EXPECT_HAS(result.rejection, part);
    cr_expect_null(strchr(result.rejection, '\n'));
}
