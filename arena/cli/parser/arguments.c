/* Parsing a command's arguments with getopt_long. */
#include "arena/cli/parser/command.h"

#include <getopt.h>
#include <string.h>

#include "arena/base/output_file.h"
#include "arena/base/path.h"
#include "arena/base/suggest.h"
#include "arena/base/value.h"

/* What getopt_long returns for an operand, and for the first long flag. */
enum { OPERAND = 1, FIRST_LONG = 256 };

const flag help_flag = {.name = "help", .letter = 'h', .help = "show this help"};

typedef struct grammar {
    const flag **flags;
    size_t count;
    struct option *options;
    char *letters;
} grammar;

static grammar grammar_of(const command *chosen) {
    size_t own = 0;
    while (chosen->flags && chosen->flags[own]) {
        own++;
    }
    /* The "-" keeps operands in order whatever POSIXLY_CORRECT says. */
    grammar made = {allocate(own + 1, sizeof(const flag *)), own + 1,
                    allocate(own + 2, sizeof(struct option)), string_copy("-:")};
    for (size_t i = 0; i < made.count; i++) {
        const flag *each = made.flags[i] = i < own ? chosen->flags[i] : &help_flag;
        made.options[i] = (struct option){each->name, each->value ? required_argument : no_argument,
                                          NULL, FIRST_LONG + (int)i};
        if (each->letter) {
            string_append(&made.letters, "%c%s", each->letter, each->value ? ":" : "");
        }
    }
    return made;
}

static const flag *flag_for_code(const grammar *known, int code) {
    for (size_t i = 0; i < known->count; i++) {
        if (code == FIRST_LONG + (int)i || (code && code == known->flags[i]->letter)) {
            return known->flags[i];
        }
    }
    return NULL;
}

static bool fail_unknown(const command *chosen, const grammar *known, const char *word,
                         desc_error *error) {
    const char *name = word + strspn(word, "-");
    char *typed = bytes_copy(name, strcspn(name, "="));
    suggestion hint = {.typed = typed, .prefix = "--"};
    for (const struct option *each = known->options; each->name; each++) {
        suggestion_offer(&hint, each->name);
    }
    desc_error_set(error, "`desc %s` has no flag %s", chosen->name, word);
    suggestion_append(&hint, "its flags are", error);
    free(typed);
    return false;
}

/* getopt_long takes abbreviations, which a flag added later would make ambiguous. */
static bool is_abbreviated(const char *word, const flag *which) {
    return word[1] == '-' && strcspn(word + 2, "=") != strlen(which->name);
}

static bool is_one_of(const char *const *words, const char *word) {
    while (words && *words && strcmp(*words, word) != 0) {
        words++;
    }
    return words && *words;
}

/* `before` is the flag whose value came last, or NULL. Returns the same for the next word. */
static const flag *take_operand(const grammar *known, char *word, const flag *before,
                                arguments *given) {
    for (size_t i = 0; i < known->count && !is_one_of(given->chosen->words, word); i++) {
        const flag *which = known->flags[i];
        if (which->claims && which->claims(word, which == before)) {
            *APPEND(given->flags, given->flag_count) = (given_flag){which, word};
            return which;
        }
    }
    given->operands[given->operand_count++] = word;
    return NULL;
}

static bool take_all(const grammar *known, int argc, char **argv, arguments *given,
                     desc_error *error) {
    optind = 0;
    opterr = 0;
    const flag *which = NULL;
    for (int at = 1, code;
         (code = getopt_long(argc, argv, known->letters, known->options, NULL)) != -1;
         at = optind) {
        if (code == OPERAND) {
            which = take_operand(known, optarg, which, given);
            continue;
        }
        which = flag_for_code(known, code == ':' || code == '?' ? optopt : code);
        if (!which || is_abbreviated(argv[at], which)) {
            return fail_unknown(given->chosen, known, argv[at], error);
        }
        if (code == ':') {
            return desc_fail(error, "%s needs a value: %s %s", argv[at], argv[at], which->value);
        }
        if (code == '?') {
            return desc_fail(error, "--%s takes no value", which->name);
        }
        *APPEND(given->flags, given->flag_count) = (given_flag){which, optarg ? optarg : ""};
    }
    while (optind < argc) {
        given->operands[given->operand_count++] = argv[optind++];
    }
    return true;
}

static bool check_operand_count(const arguments *given, desc_error *error) {
    const command *chosen = given->chosen;
    if (given->operand_count > chosen->max_operands) {
        desc_error_set(error, "unexpected '%s'", given->operands[chosen->max_operands]);
    } else if (given->operand_count < chosen->min_operands) {
        desc_error_set(error, "too few arguments");
    } else {
        return true;
    }
    return desc_fail(error, "%s\nusage: desc %s %s\n`desc %s --help` has examples", error->message,
                     chosen->name, chosen->operands ? chosen->operands : "", chosen->name);
}

/* A slip such as `-o mine.c` must not cost anyone their input. */
static bool check_outputs(const arguments *given, desc_error *error) {
    for (int i = 0; i < given->operand_count; i++) {
        output_protect(given->operands[i]);
    }
    const char *other_output = NULL;
    for (size_t i = 0; i < given->flag_count; i++) {
        if (!given->flags[i].which->writes) {
            output_protect(given->flags[i].value);
        }
    }
    for (const flag *const *each = given->chosen->flags; each && *each; each++) {
        const char *path = (*each)->writes ? flag_text(given, *each) : NULL;
        if (path && !output_check(path, error)) {
            return flag_fail(*each, error);
        }
        if (path && other_output && path_is_same_place(path, other_output)) {
            return desc_fail(error,
                             "--%s %s would overwrite this command's other output; name another",
                             (*each)->name, path);
        }
        other_output = path ? path : other_output;
    }
    return true;
}

bool arguments_parse(const command *chosen, int argc, char **argv, arguments *given,
                     desc_error *error) {
    *given = (arguments){.chosen = chosen, .operands = allocate((size_t)argc, sizeof(char *))};
    grammar known = grammar_of(chosen);
    bool ok = take_all(&known, argc, argv, given, error) &&
              (flag_given(given, &help_flag) || check_operand_count(given, error)) &&
              check_outputs(given, error);
    free(known.flags);
    free(known.options);
    free(known.letters);
    return ok;
}

void arguments_free(arguments *given) {
    free(given->operands);
    free(given->flags);
}

const char *flag_text(const arguments *given, const flag *which) {
    for (size_t i = given->flag_count; i-- > 0;) {
        if (given->flags[i].which == which) {
            return given->flags[i].value;
        }
    }
    return NULL;
}

bool flag_given(const arguments *given, const flag *which) {
    return flag_text(given, which) != NULL;
}

bool flag_integer(const arguments *given, const flag *which, int64_t min, int64_t max,
                  int64_t *value, desc_error *error) {
    const char *text = flag_text(given, which);
    return !text || parse_integer(text, min, max, value, error) || flag_fail(which, error);
}

bool flag_real(const arguments *given, const flag *which, double min, double max, double *value,
               desc_error *error) {
    const char *text = flag_text(given, which);
    return !text || parse_real(text, min, max, value, error) || flag_fail(which, error);
}

bool flag_choice(const arguments *given, const flag *which, int *value, desc_error *error) {
    const char *text = flag_text(given, which);
    return !text || parse_choice(text, which->choices, value, error) || flag_fail(which, error);
}
