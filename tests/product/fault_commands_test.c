/* Each fault comes with a command that shows it. */
#include "tests/support/arena.h"

/* Crashes under other rules than the default, with `risk` over 5. */
static void write_risky(void) {
    scratch_file(
        "risky.c",
        "#include <desc/strategy.h>\n"
        "static desc_move go(void *state, const desc_view *view) {\n"
        "    return view->params[0] > 5 && view->rules->spam_points == 7 ? *(int *)state : "
        "DESC_STOP;\n"
        "}\n"
        "static const desc_param params[] = {{sizeof(desc_param), 0, \"risk\", 0, 1, 0, 9},\n"
        "                                    {sizeof(desc_param), 0, \"idle\", 0, 1, 0, 9}};\n"
        "const desc_strategy desc_plugin = {.abi_version = DESC_ABI_VERSION,\n"
        "    .size = sizeof(desc_strategy), .move = go, .params = params, .param_count = 2};\n");
}

#define DRAWN " --gen dense --size 6x6 --seed 5 --set rules.spam=7 --db my.db"

static ran follow(const char *text) {
    static const char lead[] = "to see it: ";
    const char *command = strstr(text, lead);
    cr_assert(command, "no command in %s", text);
    command += strlen(lead);
    return succeeded(SHELL("%.*s", (int)strcspn(command, "\n"), command));
}

Test(fault_commands, of_a_run_and_a_comparison_name_the_line) {
    write_risky();
    EXPECT_HAS(follow(SHELL("desc run risky.c:risk=8:idle=2 --count 2" DRAWN).out).out,
               "risky.c:3");
    EXPECT_HAS(follow(SHELL("desc compare bfs risky.c:risk=8 --count 2" DRAWN).out).out,
               "risky.c:3");
}

Test(fault_commands, of_an_old_version_replay_it) {
    write_risky();
    succeeded(SHELL("desc run risky.c:risk=8 --count 2" DRAWN));
    succeeded(SHELL("sed -i 's/> 5/> 8/' risky.c && desc play risky.c comb --db my.db"));
    EXPECT_HAS(follow(DESC("report", "--db", "my.db").out).out, "crash");
}

Test(fault_commands, of_a_tuning_play_a_match_of_its_search) {
    write_risky();
    EXPECT_HAS(follow(SHELL("desc tune risky.c --matches 300" DRAWN).out).out, "crash");
}
