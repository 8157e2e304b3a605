/* The check that `make lint` makes of the test suites' names. */
#include "tests/support/process.h"

static ran check_suites(void) {
    return RUN(source_path(".make/suites.sh"), "tree");
}

Test(suites, each_is_named_for_its_file) {
    scratch_file("tree/tests/one_test.c", "TestSuite(one);\nTest(one, a) {}\n");
    succeeded(check_suites());
    scratch_file("tree/tests/two_test.c", "Test(two, a) {}\nTest(one, b) {}\n");
    ran checked = check_suites();
    cr_expect_neq(checked.status, 0);
    EXPECT_HAS(checked.err, "two_test.c:2: the suite one belongs in one_test.c");
}

Test(suites, no_two_files_share_one) {
    scratch_file("tree/tests/a/one_test.c", "Test(one, a) {}\n");
    scratch_file("tree/tests/b/one_test.c", "Test(one, b) {}\n");
    ran checked = check_suites();
    cr_expect_neq(checked.status, 0);
    EXPECT_HAS(checked.err, "has the same name");
}

Test(suites, their_folders_mirror_the_arena) {
    scratch_file("tree/tests/one_test.c", "Test(one, a) {}\n");
    scratch_file("tree/arena/store/store.c", "");
    EXPECT_HAS(check_suites().err, "arena/store/ has no tests/arena/store/");
    scratch_file("tree/tests/arena/store/two_test.c", "Test(two, a) {}\n");
    succeeded(check_suites());
    scratch_file("tree/tests/arena/shop/three_test.c", "Test(three, a) {}\n");
    EXPECT_HAS(check_suites().err, "tests/arena/shop/ mirrors no folder");
}
