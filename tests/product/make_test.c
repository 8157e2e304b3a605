/* How make orders its goals, and how many jobs it runs. */
#include "tests/support/process.h"

/* Each of two more goals prints its jobs. `first` is slow, so that `second` would overtake it. */
static const char *make_with(const char *environment, const char *words) {
    scratch_file("bin/nproc", "#!/bin/sh\necho 7\n");
    scratch_file("goals.mk", "ifeq ($(word 2,$(MAKECMDGOALS)),)\n"
                             "first: ; @sleep 0.3; echo $@ $(filter -j%,$(MAKEFLAGS))\n"
                             "second: ; @echo $@ $(filter -j%,$(MAKEFLAGS))\n"
                             "endif\n");
    return succeeded(SHELL("chmod +x bin/nproc && unset MAKELEVEL MAKEFLAGS && PATH=$PWD/bin:$PATH "
                           "MAKEFILES=$PWD/goals.mk %s make -s -C '%s' %s",
                           environment, source_path(""), words))
        .out;
}

Test(make, uses_every_core_unless_told_otherwise) {
    cr_expect_str_eq(make_with("", "second"), "second -j7\n");
    cr_expect_str_eq(make_with("", "-j3 second"), "second -j3\n");
    cr_expect_str_eq(make_with("MAKEFLAGS=-j3", "second"), "second -j3\n");
}

Test(make, makes_several_goals_in_turn) {
    cr_expect_str_eq(make_with("", "first second"), "first -j7\nsecond -j7\n");
}
