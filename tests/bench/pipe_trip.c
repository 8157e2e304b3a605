/* Prints the nanoseconds that one byte takes to go to another process and back: what each move
 * would cost if a strategy were a program that the arena talked to. The arguments, if
 * any, are a command that answers each line with one byte. */
#include <stdbool.h>
#include <stdio.h>
#include <sys/wait.h>
#include <unistd.h>

#include "arena/base/clock.h"

enum { TRIPS = 50000 };

static bool make_trips(int to, int from, int count) {
    char byte;
    while (count > 0 && write(to, "\n", 1) == 1 && read(from, &byte, 1) == 1) {
        count--;
    }
    return count == 0;
}

int main(int count, char **words) {
    int there[2];
    int back[2];
    char byte = 0;
    if (pipe(there) != 0 || pipe(back) != 0) {
        return 1;
    }
    if (fork() == 0) {
        close(there[1]);
        if (count > 1) {
            dup2(there[0], STDIN_FILENO);
            dup2(back[1], STDOUT_FILENO);
            return execv(words[1], words + 1);
        }
        while (read(there[0], &byte, 1) == 1 && write(back[1], &byte, 1) == 1) {
        }
        return 0;
    }
    close(back[1]);
    bool is_ready = make_trips(there[1], back[0], 1);
    int64_t started = clock_now_us();
    if (!is_ready || !make_trips(there[1], back[0], TRIPS)) {
        return 1;
    }
    printf("%.0f\n", (double)(clock_now_us() - started) * 1000 / TRIPS);
    close(there[1]);
    wait(NULL);
    return 0;
}
