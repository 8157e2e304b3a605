#include "arena/views/text/paragraphs.h"

#include <string.h>

enum { WIDTH = 80 };

void paragraphs_print(FILE *out, const char *text, int indent) {
    for (int at = indent; *text;) {
        int length = (int)strcspn(text, " \n");
        if (at > indent && at + 1 + length > WIDTH) {
            at = fprintf(out, "\n%*s", indent, "") - 1;
        }
        at += fprintf(out, "%s%.*s", at > indent ? " " : "", length, text);
        text += length;
        if (*text == '\n' && text[strspn(text, "\n")]) {
            at = fprintf(out, "\n\n%*s", indent, "") - 2;
        }
        text += strspn(text, " \n");
    }
    fputc('\n', out);
}
