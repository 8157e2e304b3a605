/* Prints control codes and `lines` lines, and makes as many notes and marks. */
#include <stdio.h>

#include "tests/plugins/plugin.h"

static void *start(const desc_view *view) {
    printf("first \033[2J\a\xFF\n");
    for (int line = 0; line < (int)view->params[0]; line++) {
        printf("%0500d\n", line);
        view->note(view, "a note \033]0;with control codes\a");
        view->mark(view, (desc_pos){0, line % 100 - 1}, line % 7 - 1);
    }
    fprintf(stderr, "last");
    return NULL;
}

static const desc_param params[] = {INTEGER_PARAM("lines", 1, 1e7)};
PLUGIN(.move = go_east, .start = start, WITH_PARAMS(params));
