/* Functions of the C library that desc-worker defines again, so that a plugin's calls come here
 * first. Each does what the library's does, and leaves a clue for the verdict. This file is linked
 * into the worker alone. */
#include <dlfcn.h>
#include <pthread.h>
#include <stdio.h>
#include <threads.h>
#include <time.h>

#include "arena/match/worker/last_words.h"

#define INTERPOSES(name) __asm__(#name) __attribute__((visibility("default")))
#define ORIGINAL(name) ((__typeof__(name) *)dlsym(RTLD_NEXT, #name))

FILE *open_stream(const char *path, const char *mode) INTERPOSES(fopen);
FILE *open_stream_64(const char *path, const char *mode) INTERPOSES(fopen64);
int start_posix_thread(pthread_t *thread, const pthread_attr_t *how, void *(*run)(void *),
                       void *argument) INTERPOSES(pthread_create);
int start_c_thread(thrd_t *thread, thrd_start_t run, void *argument) INTERPOSES(thrd_create);
void fail_assertion(const char *test, const char *file, unsigned line, const char *function)
    INTERPOSES(__assert_fail);
clock_t read_cpu_clock(void) INTERPOSES(clock);

FILE *open_stream(const char *path, const char *mode) {
    FILE *stream = ORIGINAL(fopen)(path, mode);
    last_words_refused(stream ? 0 : REFUSED_FILE);
    return stream;
}

FILE *open_stream_64(const char *path, const char *mode) {
    return open_stream(path, mode);
}

int start_posix_thread(pthread_t *thread, const pthread_attr_t *how, void *(*run)(void *),
                       void *argument) {
    int failure = ORIGINAL(pthread_create)(thread, how, run, argument);
    last_words_refused(failure ? REFUSED_THREAD : 0);
    return failure;
}

int start_c_thread(thrd_t *thread, thrd_start_t run, void *argument) {
    int status = ORIGINAL(thrd_create)(thread, run, argument);
    last_words_refused(status == thrd_success ? 0 : REFUSED_THREAD);
    return status;
}

void fail_assertion(const char *test, const char *file, unsigned line, const char *function) {
    last_words_assertion(test, file, line);
    ((__typeof__(fail_assertion) *)dlsym(RTLD_NEXT, "__assert_fail"))(test, file, line, function);
}

/* A strategy may call this in its inner loop, so the original is looked up only once. */
clock_t read_cpu_clock(void) {
    static __typeof__(clock) *original;
    original = original ? original : ORIGINAL(clock);
    last_words_read_clock();
    return original();
}
