/* The man page, in roff. */
#include "arena/cli/parser/help.h"

#include <stdlib.h>

/* Writes `text` and ends its line; a newline within it is written as `line_break`. */
static void print_roff(FILE *out, const char *text, const char *line_break) {
    fputs("\\&", out); /* a line that starts with a dot would be a request */
    for (; *text; text++) {
        if (*text == '\n') {
            fprintf(out, "%s", text[1] && text[1] != '\n' ? line_break : "");
        } else if (*text == '-' || *text == '\\' || *text == '\'') {
            fputs(*text == '-' ? "\\-" : *text == '\\' ? "\\e" : "\\(aq", out);
        } else {
            fputc(*text, out);
        }
    }
    fputc('\n', out);
}

static void print_paragraphs(FILE *out, const char *text) {
    fputs(".PP\n", out);
    print_roff(out, text, "\n.PP\n\\&");
}

static void print_command(FILE *out, const command *which) {
    fprintf(out, ".SS \"desc %s %s\"\n", which->name, which->operands ? which->operands : "");
    print_paragraphs(out, which->description);
    for (const flag *const *each = which->flags; each && *each; each++) {
        char *synopsis = flag_synopsis(*each);
        char *explanation = flag_explanation(*each);
        fputs(".TP\n.B\n", out);
        print_roff(out, synopsis, " ");
        print_roff(out, explanation, " ");
        free(synopsis);
        free(explanation);
    }
    fputs(".PP\nExamples:\n.RS\n.nf\n", out);
    print_roff(out, which->examples, "\n\\&");
    fputs(".fi\n.RE\n", out);
}

void help_print_man_page(FILE *out, const command *const *commands) {
    fputs(".TH DESC 1 \"\" \"desc " DESC_VERSION "\" \"User Commands\"\n.nh\n.ad l\n"
          ".SH NAME\ndesc \\- run, rank and replay Double-Ended Spam Cruncher strategies\n"
          ".SH SYNOPSIS\n.B desc\n.I COMMAND\n[\\fIARGUMENTS\\fR] [\\fIFLAGS\\fR]\n"
          ".SH DESCRIPTION\n",
          out);
    print_paragraphs(out, help_introduction);
    print_paragraphs(out, help_operands);
    fputs(".SH COMMANDS\n", out);
    for (; *commands; commands++) {
        print_command(out, *commands);
    }
    fputs(".SH EXIT STATUS\n", out);
    print_paragraphs(out, help_exit_statuses);
    fputs(".SH ENVIRONMENT\n.TP\n.B CC\nThe compiler for .c entrants (default: cc).\n"
          ".TP\n.B CXX\nThe compiler for .cpp, .cc and .cxx entrants (default: c++).\n"
          ".TP\n.B NO_COLOR\nTurns colour off.\n"
          ".SH FILES\n.TP\n.I .desc/results.db\nThe results database.\n"
          ".TP\n.I PREFIX/share/doc/desc\nThe manual.\n"
          ".TP\n.I PREFIX/share/desc\nThe bundled grids and configurations.\n",
          out);
}
