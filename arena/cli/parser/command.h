/* A command and its flags, described once. The parser, the help, the man page and the completion
 * script are all made from these descriptions. */
#pragma once

#include <limits.h>
#include <stddef.h>
#include <stdint.h>

#include "arena/base/status.h"
#include "core/base/error.h"

/* A flag is known by its address. */
typedef struct flag {
    const char *name;  /* without its dashes */
    char letter;       /* or 0 */
    const char *value; /* what the help calls its value, or NULL if it takes none */
    const char *help;
    const char *const *choices; /* NULL, or the values that it takes, ending in NULL */
    /* For a flag that names a file to write: the kinds that it can, as bits by file_kind. */
    unsigned writes;
    /* NULL, or whether an operand is really one more value of this flag, as those are that a shell
     * puts in the place of a pattern. `follows` says that it stands right after such a value. */
    bool (*claims)(const char *operand, bool follows);
} flag;

typedef struct given_flag {
    const flag *which;
    const char *value;
} given_flag;

typedef struct command command;

/* A parsed command line; the strings are argv's. */
typedef struct arguments {
    const command *chosen;
    char **operands;
    int operand_count;
    given_flag *flags; /* in the order given */
    size_t flag_count;
} arguments;

enum { ANY_NUMBER = INT_MAX };

struct command {
    const char *name;
    const char *operands;    /* "STRATEGY GRID" */
    const char *summary;     /* a few words, in lower case */
    const char *description; /* paragraphs, parted by "\n"; the help wraps them */
    const char *examples;    /* command lines, each ending in "\n" */
    int min_operands, max_operands;
    const char *const *words; /* NULL, or the choices for the first operand, for completion */
    const flag *const *flags; /* ending in NULL */
    /* `error` is printed if this returns STATUS_ERROR. Standard output is checked afterwards. */
    exit_status (*run)(const arguments *given, desc_error *error);
};

/* For `flags`, `choices` and `words`. */
#define FLAGS(...) ((const flag *const[]){__VA_ARGS__, NULL})
#define WORDS(...) ((const char *const[]){__VA_ARGS__, NULL})

/* Every command takes this without listing it. */
extern const flag help_flag;

/* argv[0] is the command's name. `given` must be freed even after a failure. */
bool arguments_parse(const command *chosen, int argc, char **argv, arguments *given,
                     desc_error *error);
void arguments_free(arguments *given);

bool flag_given(const arguments *given, const flag *which);

/* The last value given, or NULL. */
const char *flag_text(const arguments *given, const flag *which);

/* These leave `*value` as it is when the flag was not given. flag_choice gives an index. */
bool flag_integer(const arguments *given, const flag *which, int64_t min, int64_t max,
                  int64_t *value, desc_error *error);
bool flag_real(const arguments *given, const flag *which, double min, double max, double *value,
               desc_error *error);
bool flag_choice(const arguments *given, const flag *which, int *value, desc_error *error);

/* Puts the flag's name before the message, for a value that another parser refused; false. */
static inline bool flag_fail(const flag *which, desc_error *error) {
    return desc_fail(error, "--%s: %s", which->name, error->message);
}
