/* The help that is printed on a terminal. */
#include "arena/cli/parser/help.h"

#include <string.h>

#include "arena/base/memory.h"
#include "arena/views/text/paragraphs.h"

enum { FLAG_COLUMN = 26 };

const char help_introduction[] =
    "An arena for strategies that play the Double-Ended Spam Cruncher, a two-headed snake that "
    "eats spam on a grid, and a lab for grid searches.";
const char help_operands[] =
    "A STRATEGY is a bundled name, a [strategy] name from the configuration, or the path of a .so "
    "or source file, optionally followed by :param=value parts. NAME@3, NAME@TAG, NAME@best and "
    "NAME@previous are versions from `desc history`. A GRID is a path or a bundled name.";
const char help_exit_statuses[] =
    "Exit status: 0 done (a strategy's fault is a result); 1 a check said no; 2 bad usage, bad "
    "input or a failure of the arena; 130 interrupted.";

static void print_examples(FILE *out, const char *examples) {
    fputs("\nExamples:\n", out);
    while (*examples) {
        int length = (int)strcspn(examples, "\n");
        fprintf(out, "  %.*s\n", length, examples);
        examples += length + (examples[length] == '\n');
    }
}

char *flag_synopsis(const flag *which) {
    char *text = which->letter ? string_format("-%c, ", which->letter) : NULL;
    string_append(&text, "--%s%s%s", which->name, which->value ? " " : "",
                  which->value ? which->value : "");
    return text;
}

char *flag_explanation(const flag *which) {
    char *text = string_copy(which->help);
    for (const char *const *choice = which->choices; choice && *choice; choice++) {
        string_append(&text, "%s%s", choice == which->choices ? "; one of " : ", ", *choice);
    }
    return text;
}

static void print_flag(FILE *out, const flag *which) {
    char *synopsis = flag_synopsis(which);
    char *explanation = flag_explanation(which);
    int at = fprintf(out, "  %s%s", which->letter ? "" : "    ", synopsis);
    if (at + 2 > FLAG_COLUMN) {
        fputc('\n', out);
        at = 0;
    }
    fprintf(out, "%*s", FLAG_COLUMN - at, "");
    paragraphs_print(out, explanation, FLAG_COLUMN);
    free(synopsis);
    free(explanation);
}

void help_print_command(FILE *out, const command *which) {
    fprintf(out, "desc %s: %s\n", which->name, which->summary);
    print_examples(out, which->examples);
    const char *operands = which->operands ? which->operands : "";
    fprintf(out, "\nUsage: desc %s %s%s[FLAGS]\n\n", which->name, operands, *operands ? " " : "");
    paragraphs_print(out, which->description, 0);
    if (strstr(operands, "STRATEGY")) {
        fputc('\n', out);
        paragraphs_print(out, help_operands, 0);
    }
    fputs("\nFlags:\n", out);
    for (const flag *const *each = which->flags; each && *each; each++) {
        print_flag(out, *each);
    }
    print_flag(out, &help_flag);
}

void help_print_overview(FILE *out, const command *const *commands) {
    paragraphs_print(out, help_introduction, 0);
    print_examples(out, "desc run                    # rank the bundled strategies\n"
                        "desc play coil tight-corner # watch one match\n"
                        "desc new mine               # start a strategy of your own\n"
                        "desc compare bfs mine.c     # is it better?\n");
    fputs("\nCommands:\n", out);
    for (; *commands; commands++) {
        fprintf(out, "  %-9s%s\n", (*commands)->name, (*commands)->summary);
    }
    fputs("\n`desc COMMAND --help` explains one; `desc --version` names this release.\n", out);
}
