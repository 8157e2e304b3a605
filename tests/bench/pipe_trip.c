/* Prints the nanoseconds that one byte takes to go to another process and back: what each move
 * would cost if a strategy were a program that the arena talked to. */
#include <stdio.h>
#include <sys/wait.h>
#include <unistd.h>

#include "arena/base/clock.h"

enum { TRIPS = 50000 };

int main(void) {
    int there[2];
    int back[2];
    char byte = 0;
    if (pipe(there) != 0 || pipe(back) != 0) {
        return 1;
    }
    if (fork() == 0) {
        close(there[1]);
        while (read(there[0], &byte, 1) == 1 && write(back[1], &byte, 1) == 1) {
        }
        return 0;
    }
    int64_t started = clock_now_us();
    for (int i = 0; i < TRIPS; i++) {
        if (write(there[1], &byte, 1) != 1 || read(back[0], &byte, 1) != 1) {
            return 1;
        }
    }
    printf("%.0f\n", (double)(clock_now_us() - started) * 1000 / TRIPS);
    close(there[1]);
    wait(NULL);
    return 0;
}
