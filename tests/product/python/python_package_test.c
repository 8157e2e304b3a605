/* `import desc` outside a match. The cases are in tests/python/, where other Pythons run them too.
 */
#include "tests/product/python/entrants.h"

static void run_cases(const char *file) {
    succeeded(RUN("env", text_of("PYTHONPATH=%s", build_path("lib/python")), SYSTEM_PYTHON, "-B",
                  source_path(text_of("tests/python/%s", file))));
}

Test(python_package, games_are_made_copied_and_shown) {
    run_cases("game_test.py");
}

Test(python_package, pictures_are_read) {
    run_cases("picture_test.py");
}

Test(python_package, play_makes_the_arenas_moves) {
    run_cases("play_test.py");
}

Test(python_package, grids_and_replays_are_the_commands) {
    run_cases("files_test.py");
}

Test(python_package, a_match_has_the_same_module_without_the_bundled_strategies) {
    expect_passes(
        line_grid(),
        "import copy, pickle\n"
        "assert str(view) == 'BA**.*#*' and str(desc.Game(str(view))) == str(view)\n"
        "assert str(pickle.loads(pickle.dumps(view))) == str(view)\n"
        "assert copy.deepcopy(view.params) == {} and view.copy().bound is None\n"
        "assert desc.play(lambda it: 1 if it.is_legal(1) else -1, view).letters == 'EEEE'\n"
        "assert desc.Game(desc.generate('maze', 9)).search().next_spam()\n"
        "assert raises(ValueError, desc.play, 'planner', view) and not desc.strategies()\n"
        "assert raises(FileNotFoundError, desc.Game, 'rubble')");
}
