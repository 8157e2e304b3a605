#include "arena/cli/commands/commands.h"

#include <string.h>

#include "arena/base/suggest.h"

const command *const all_commands[] = {&run_command,     &play_command,
                                       &replay_command,  &analyse_command,
                                       &verify_command,  &compare_command,
                                       &history_command, &tune_command,
                                       &report_command,  &grade_command,
                                       &merge_command,   &forget_command,
                                       &list_command,    &new_command,
                                       &check_command,   &hunt_command,
                                       &gen_command,     &solve_command,
                                       &search_command,  &study_command,
                                       &help_command,    NULL};

bool command_find(const char *name, const command **found, desc_error *error) {
    suggestion hint = {.typed = name};
    for (const command *const *each = all_commands; *each; each++) {
        if (strcmp(name, (*each)->name) == 0) {
            *found = *each;
            return true;
        }
        suggestion_offer(&hint, (*each)->name);
    }
    desc_error_set(error, "there is no command '%s'", name);
    return suggestion_fail(&hint, "the commands are", error);
}
