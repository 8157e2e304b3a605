/* The bash completion script. Where it offers nothing, bash offers file names. */
#include "arena/cli/parser/help.h"

#include <string.h>

static void print_words(FILE *out, const char *const *words) {
    for (; words && *words; words++) {
        fprintf(out, "%s ", *words);
    }
}

/* The bundled names are asked for when they are needed, so that they cannot go stale. */
static void print_bundled(FILE *out, const char *syntax) {
    fputs(strstr(syntax, "STRATEGY") ? "$(_desc_bundled strategies) " : "", out);
    fputs(strstr(syntax, "GRID") ? "$(_desc_bundled grids) " : "", out);
}

static void print_value_case(FILE *out, const flag *which) {
    fprintf(out, "        --%s", which->name);
    if (which->letter) {
        fprintf(out, " | -%c", which->letter);
    }
    fputs(") words=\"", out);
    print_words(out, which->choices);
    print_bundled(out, which->value);
    fputs("\" ;;\n", out);
}

static void print_command_case(FILE *out, const command *which) {
    fprintf(out, "    %s)\n        flags=\"", which->name);
    for (const flag *const *each = which->flags; each && *each; each++) {
        fprintf(out, "--%s ", (*each)->name);
    }
    fputs("--help\"\n        case $before in\n", out);
    for (const flag *const *each = which->flags; each && *each; each++) {
        if ((*each)->value) {
            print_value_case(out, *each);
        }
    }
    fputs("        *) words=\"", out);
    print_words(out, which->words);
    print_bundled(out, which->operands ? which->operands : "");
    fputs("\" ;;\n        esac\n        ;;\n", out);
}

void help_print_completion(FILE *out, const command *const *commands) {
    fputs("# bash completion for desc, made by `desc help --completion`\n"
          "_desc_bundled() {\n"
          "    \"${COMP_WORDS[0]}\" list \"$1\" --names 2>/dev/null\n"
          "}\n"
          "_desc() {\n"
          "    local now=${COMP_WORDS[COMP_CWORD]} before=${COMP_WORDS[COMP_CWORD - 1]}\n"
          "    local flags=\"--help --version\" words=\"",
          out);
    for (const command *const *each = commands; *each; each++) {
        fprintf(out, "%s ", (*each)->name);
    }
    fputs("\"\n    ((COMP_CWORD > 1)) && case ${COMP_WORDS[1]} in\n", out);
    for (; *commands; commands++) {
        print_command_case(out, *commands);
    }
    fputs("    esac\n"
          "    [[ $now == -* ]] && words=$flags\n"
          "    mapfile -t COMPREPLY < <(compgen -W \"$words\" -- \"$now\")\n"
          "}\n"
          "complete -o default -F _desc desc\n",
          out);
}
