/* The commands of `desc`. Each is defined in the file of its name. */
#pragma once

#include "arena/cli/parser/command.h"

extern const command run_command, play_command, replay_command, analyse_command, verify_command,
    compare_command, tune_command, report_command, grade_command, merge_command, list_command,
    forget_command, history_command, new_command, check_command, hunt_command, gen_command,
    solve_command, search_command, study_command, help_command;

/* In the order of the help, ending in NULL. */
extern const command *const all_commands[];

bool command_find(const char *name, const command **found, desc_error *error);
