#include "arena/cli/parser/help.h"
#include "arena/cli/commands/commands.h"

static const flag man_flag = {.name = "man", .help = "print the man page, in roff"};
static const flag completion_flag = {.name = "completion",
                                     .help = "print the bash completion script"};

static exit_status help(const arguments *given, desc_error *error) {
    const command *asked;
    if (flag_given(given, &man_flag)) {
        help_print_man_page(stdout, all_commands);
    } else if (flag_given(given, &completion_flag)) {
        help_print_completion(stdout, all_commands);
    } else if (given->operand_count == 0) {
        help_print_overview(stdout, all_commands);
    } else if (command_find(given->operands[0], &asked, error)) {
        help_print_command(stdout, asked);
    } else {
        return STATUS_ERROR;
    }
    return STATUS_DONE;
}

const command help_command = {
    .name = "help",
    .operands = "[COMMAND]",
    .summary = "explain a command",
    .description = "Lists the commands, or explains one.",
    .examples = "desc help run\n"
                "source <(desc help --completion)\n",
    .max_operands = 1,
    .flags = FLAGS(&man_flag, &completion_flag),
    .run = help,
};
