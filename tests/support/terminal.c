#include "tests/support/terminal.h"

#include <poll.h>
#include <stdlib.h>
#include <unistd.h>

#include "arena/base/clock.h"

enum { PATIENCE_US = 60 * US_PER_SECOND, POLL_MS = 10, MAX_WORDS = 64 };

/* Before each prompt the shell records the terminal's modes, and then the last status. */
static const char shell_setup[] =
    "PS1='$ '\n"
    "HISTFILE=\n"
    "unset NO_COLOR LC_ALL LC_CTYPE LINES COLUMNS\n"
    "export LANG=C.UTF-8\n"
    "report() {\n"
    "    echo $? >~/.draft; stty -g >~/.modes; mv ~/.draft ~/.status\n"
    "}\n"
    "PROMPT_COMMAND=report\n";

static const char tmux_setup[] = "set -g default-terminal screen-256color\n"
                                 "set -g status off\n"
                                 "set -s escape-time 0\n";

static const char *modes_at_start;
static running server;

/* The socket's path is relative, because the scratch folder's may be too long for one. */
static const char *tmux(const char *const *first, const char *const *rest) {
    const char *words[MAX_WORDS] = {"tmux", "-u", "-N", "-S", ".tmux"};
    int count = 5;
    for (; *first; first++) {
        words[count++] = *first;
    }
    for (; rest && *rest; rest++) {
        cr_assert_lt(count, MAX_WORDS - 1);
        words[count++] = *rest;
    }
    return succeeded(process_wait(process_start(words))).out;
}

#define TMUX(...) tmux((const char *const[]){__VA_ARGS__, NULL}, NULL)

void wait_until(bool (*holds)(const void *subject), const void *subject, const char *what) {
    for (int64_t start = clock_now_us(); !holds(subject); poll(NULL, 0, POLL_MS)) {
        if (clock_now_us() - start > PATIENCE_US) {
            cr_assert_fail("waited in vain for %s:\n%s", what, server.pid ? terminal_text() : "");
        }
    }
}

static bool exists(const void *path) {
    return access(path, F_OK) == 0;
}

static bool server_answers(const void *unused) {
    (void)unused;
    return RUN("tmux", "-N", "-S", ".tmux", "show", "-s", "escape-time").status == 0;
}

void terminal_open(int rows, int cols) {
    scratch_file(".bashrc", shell_setup);
    scratch_file(".tmux.conf", tmux_setup);
    /* The server dies with this process, however the test ends, and hangs up on its shell. */
    running started = START("setpriv", "--pdeathsig", "KILL", "env", "-u", "TMUX", "LC_ALL=C.UTF-8",
                            text_of("HOME=%s", scratch_path("")), "tmux", "-D", "-u", "-f",
                            ".tmux.conf", "-S", ".tmux");
    wait_until(server_answers, NULL, "tmux");
    server = started;
    TMUX("new-session", "-d", "-x", text_of("%d", cols), "-y", text_of("%d", rows), "bash",
         "--noprofile", "--noediting", "--rcfile", ".bashrc", "-i");
    terminal_wait_for_exit();
    modes_at_start = file_text(scratch_path(".modes"));
}

void terminal_resize(int rows, int cols) {
    TMUX("resize-window", "-x", text_of("%d", cols), "-y", text_of("%d", rows));
}

void terminal_run(const char *line) {
    unlink(scratch_path(".status"));
    /* Read from a file, so that no wait can mistake the command's echo for its output. */
    scratch_file(".line", text_of("printf '\\033[H\\033[2J'; : >~/.begun\n%s\n", line));
    unlink(scratch_path(".begun"));
    PRESS(". ~/.line", "Enter");
    wait_until(exists, scratch_path(".begun"), "the shell to start the command");
}

void terminal_press(const char *const *keys) {
    tmux((const char *const[]){"send-keys", "--", NULL}, keys);
}

const char *terminal_text(void) {
    return TMUX("capture-pane", "-p");
}

const char *terminal_styled_text(void) {
    return TMUX("capture-pane", "-p", "-e");
}

typedef struct search {
    const char *part;
    bool wanted;
    const char **screen;
} search;

static bool screen_agrees(const void *subject) {
    const search *asked = subject;
    *asked->screen = terminal_text();
    return (strstr(*asked->screen, asked->part) != NULL) == asked->wanted;
}

const char *terminal_wait_for(const char *part) {
    const char *screen = NULL;
    wait_until(screen_agrees, &(search){part, true, &screen}, text_of("\"%s\"", part));
    return screen;
}

const char *terminal_wait_for_no(const char *part) {
    const char *screen = NULL;
    wait_until(screen_agrees, &(search){part, false, &screen}, text_of("\"%s\" to go", part));
    return screen;
}

int terminal_wait_for_exit(void) {
    wait_until(exists, scratch_path(".status"), "the shell's prompt");
    /* By the time the prompt shows, so does all that was written before it. */
    terminal_wait_for("$");
    return (int)strtol(file_text(scratch_path(".status")), NULL, 10);
}

bool terminal_is_restored(void) {
    const char *flags = TMUX("display", "-p", "#{alternate_on} #{cursor_flag} #{keypad_flag}");
    return strcmp(flags, "0 1 0\n") == 0 &&
           strcmp(file_text(scratch_path(".modes")), modes_at_start) == 0;
}
