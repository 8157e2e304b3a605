#include <errno.h>
#include <fcntl.h>
#include <signal.h>
#include <string.h>
#include <unistd.h>

#include "arena/base/console.h"
#include "arena/base/interrupt.h"
#include "arena/base/memory.h"
#include "arena/cli/commands/commands.h"
#include "arena/cli/parser/help.h"

static exit_status run_command_line(int argc, char **argv, desc_error *error) {
    if (argc < 2 || strcmp(argv[1], "--help") == 0 || strcmp(argv[1], "-h") == 0) {
        help_print_overview(stdout, all_commands);
        return STATUS_DONE;
    }
    if (strcmp(argv[1], "--version") == 0) {
        puts("desc " DESC_VERSION);
        return STATUS_DONE;
    }
    const command *chosen;
    if (!command_find(argv[1], &chosen, error)) {
        return STATUS_ERROR;
    }
    arguments given;
    exit_status status = status_of(arguments_parse(chosen, argc - 1, argv + 1, &given, error));
    if (status == STATUS_DONE && flag_given(&given, &help_flag)) {
        help_print_command(stdout, chosen);
    } else if (status == STATUS_DONE) {
        status = chosen->run(&given, error);
    }
    arguments_free(&given);
    return status;
}

/* If one of the three were closed, a file that we open would take its place. */
static void fill_standard_descriptors(void) {
    int spare;
    while ((spare = open("/dev/null", O_RDONLY)) >= 0 && spare <= STDERR_FILENO) {
    }
    close(spare);
}

int main(int argc, char **argv) {
    fill_standard_descriptors();
    memory_prepare();
    interrupt_install();
    /* Whatever our parent chose: a closed pipe ends us quietly, a file that may not grow is an
     * error like a full disk, and children can be waited for. */
    signal(SIGPIPE, SIG_DFL);
    signal(SIGXFSZ, SIG_IGN);
    signal(SIGCHLD, SIG_DFL);

    desc_error error = {""};
    exit_status status = run_command_line(argc, argv, &error);
    if (interrupted()) {
        return STATUS_INTERRUPTED;
    }
    if (status != STATUS_ERROR && (fflush(stdout) != 0 || ferror(stdout))) {
        desc_error_set(&error, "cannot write the output: %s", strerror(errno ? errno : EIO));
        status = STATUS_ERROR;
    }
    if (status == STATUS_ERROR) {
        console_error(&error);
    }
    return (int)status;
}
