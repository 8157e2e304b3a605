/* Functions of the C library that desc-worker defines again, so that a plugin's calls come here
 * first. This file is linked into the worker alone. */
#include "arena/match/worker/interpose.h"

#include <pthread.h>
#include <stdio.h>
#include <stdlib.h>
#include <sys/syscall.h>
#include <threads.h>
#include <time.h>
#include <unistd.h>

#include <desc-private/interpreter.h>

#include "arena/match/worker/last_words.h"

/* ---- These do what the library's do, and leave a clue for the verdict ---- */

FILE *open_stream(const char *path, const char *mode) INTERPOSES(fopen);
FILE *open_stream_64(const char *path, const char *mode) INTERPOSES(fopen64);
int start_posix_thread(pthread_t *thread, const pthread_attr_t *how, void *(*run)(void *),
                       void *argument) INTERPOSES(pthread_create);
int start_c_thread(thrd_t *thread, thrd_start_t run, void *argument) INTERPOSES(thrd_create);
void fail_assertion(const char *test, const char *file, unsigned line, const char *function)
    INTERPOSES(__assert_fail);
void abort_process(void) INTERPOSES(abort);
void exit_process(int status) INTERPOSES(exit);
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

void abort_process(void) {
    last_words_given_up_at(__builtin_return_address(0));
    ORIGINAL(abort)();
}

void exit_process(int status) {
    last_words_given_up_at(__builtin_return_address(0));
    ORIGINAL(exit)(status);
}

/* A strategy may call this in its inner loop, so the original is looked up only once. */
clock_t read_cpu_clock(void) {
    static __typeof__(clock) *original;
    original = original ? original : ORIGINAL(clock);
    last_words_read_clock();
    return original();
}

/* ---- These have all that a move prints reach the pipe during that move ---- */

int set_buffering(FILE *stream, char *buffer, int mode, size_t size) INTERPOSES(setvbuf);
void set_sized_buffer(FILE *stream, char *buffer, size_t size) INTERPOSES(setbuffer);
void set_buffer(FILE *stream, char *buffer) INTERPOSES(setbuf);
void set_line_buffering(FILE *stream) INTERPOSES(setlinebuf);
bool sync_with_stdio(bool wanted) INTERPOSES(_ZNSt8ios_base15sync_with_stdioEb);
ssize_t write_whole(int file, const void *bytes, size_t size) INTERPOSES(write);

int set_buffering(FILE *stream, char *buffer, int mode, size_t size) {
    bool is_output = stream == stdout || stream == stderr;
    return ORIGINAL(setvbuf)(stream, is_output ? NULL : buffer, is_output ? _IONBF : mode, size);
}

void set_sized_buffer(FILE *stream, char *buffer, size_t size) {
    set_buffering(stream, buffer, buffer ? _IOFBF : _IONBF, size);
}

void set_buffer(FILE *stream, char *buffer) {
    set_sized_buffer(stream, buffer, BUFSIZ);
}

void set_line_buffering(FILE *stream) {
    set_buffering(stream, NULL, _IOLBF, 0);
}

/* std::ios::sync_with_stdio(false) would give std::cout a buffer of its own. */
bool sync_with_stdio(bool wanted) {
    (void)wanted;
    return true;
}

/* OUTPUT_SIGNAL cuts short a long write to a full pipe, and Python would not write the rest. */
ssize_t write_whole(int file, const void *bytes, size_t size) {
    if (file == DESC_STACK_FD) {
        last_words_stack(bytes, size);
        return (ssize_t)size;
    }
    bool is_output = file == STDOUT_FILENO || file == STDERR_FILENO;
    ssize_t done = syscall(SYS_write, file, bytes, size);
    for (ssize_t more = done; is_output && more > 0 && (size_t)done < size;) {
        more = syscall(SYS_write, file, (const char *)bytes + done, size - (size_t)done);
        done += more > 0 ? more : 0;
    }
    return done;
}
