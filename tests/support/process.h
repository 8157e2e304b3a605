/* Running the real `desc`, and other programs, from a test. They start in the test's scratch folder
 * with no input, and with the built `desc` first on the PATH. Results last until the test ends. */
#pragma once

#include <criterion/criterion.h>
#include <jansson.h>
#include <string.h>
#include <sys/types.h>

#include "tests/support/files.h"

typedef struct ran {
    int status; /* the exit status, or minus the signal that ended it */
    const char *out, *err;
} ran;

typedef struct running {
    pid_t pid;
    const char *out_path, *err_path;
} running;

/* `words` ends in NULL. */
running process_start(const char *const *words);
ran process_wait(running process);

/* The letter that `ps` shows, such as 'T' for stopped; 'X' if there is no such process. */
char process_state(pid_t pid);
bool process_has_ended(pid_t pid);

#define START(...) process_start((const char *const[]){__VA_ARGS__, NULL})
#define RUN(...) process_wait(START(__VA_ARGS__))
#define DESC(...) RUN("desc", __VA_ARGS__)
#define SHELL(...) RUN("bash", "-c", text_of(__VA_ARGS__))

/* Fails the test unless the program succeeded. */
ran succeeded(ran result);

/* The output as JSON; DESC_JSON also asks for it and requires success. */
json_t *json_of(const char *text);
#define DESC_JSON(...) json_of(succeeded(DESC(__VA_ARGS__, "--format", "json")).out)

/* What a path such as "matches.0.score" leads to. The test fails if it is missing or of another
 * kind. */
json_t *json_at(json_t *root, const char *path);
long long integer_at(json_t *root, const char *path);
double number_at(json_t *root, const char *path);
const char *string_at(json_t *root, const char *path);
size_t count_at(json_t *root, const char *path);

/* How often `part` stands in `text`. */
int count_of(const char *text, const char *part);

#define EXPECT_HAS(text, part) expect_has(text, part, __FILE__, __LINE__)
/* Status 2, nothing on standard output, and `part` in the message. */
#define EXPECT_REFUSED(result, part) expect_refused(result, part, __FILE__, __LINE__)
void expect_has(const char *text, const char *part, const char *file, int line);
void expect_refused(ran result, const char *part, const char *file, int line);
