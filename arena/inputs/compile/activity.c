#include "arena/inputs/compile/activity.h"

#include <fcntl.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>
#include <unistd.h>

#include "arena/base/clock.h"

/* Fields of /proc/PID/stat: the state, and the four CPU times. */
enum { STATE_FIELD = 3, FIRST_TIME_FIELD = 14, LAST_TIME_FIELD = 17 };

typedef struct proc_text {
    char text[512];
} proc_text;

/* Empty if the process is gone. */
static proc_text read_proc(const char *path) {
    proc_text contents = {""};
    int file = open(path, O_RDONLY);
    if (file >= 0) {
        ssize_t size = read(file, contents.text, sizeof contents.text - 1);
        contents.text[size > 0 ? size : 0] = '\0';
        close(file);
    }
    return contents;
}

static void add_tree(long pid, tree_activity *sum) {
    char path[80];
    snprintf(path, sizeof path, "/proc/%ld/stat", pid);
    proc_text status = read_proc(path);
    const char *at = strrchr(status.text, ')');
    for (int field = STATE_FIELD; at && field <= LAST_TIME_FIELD && (at = strchr(at, ' '));
         field++) {
        at++;
        if (field == STATE_FIELD) {
            sum->is_asleep &= *at == 'S' || *at == 'Z';
        } else if (field >= FIRST_TIME_FIELD) {
            sum->cpu_us += strtol(at, NULL, 10) * US_PER_SECOND / sysconf(_SC_CLK_TCK);
        }
    }
    snprintf(path, sizeof path, "/proc/%ld/task/%ld/children", pid, pid);
    proc_text children = read_proc(path);
    char *next = children.text;
    for (long child; (child = strtol(next, &next, 10)) > 0;) {
        add_tree(child, sum);
    }
}

tree_activity tree_activity_of(pid_t root) {
    tree_activity sum = {.is_asleep = true};
    add_tree(root, &sum);
    return sum;
}
