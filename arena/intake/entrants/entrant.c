#include "arena/intake/entrants/entrant.h"

#include <string.h>

char *entrant_compose_name(const entrant *each) {
    return each->version ? string_format("%s@%zu%s", each->label, each->version, each->suffix)
                         : string_format("%s%s", each->label, each->suffix);
}

competitor entrant_competitor(const entrant *each) {
    return each->section && strcmp(each->section, each->author.name) != 0
               ? (competitor){.kind = COMPETITOR_SECTION, .name = each->section}
               : each->author;
}

void entrant_free(entrant *each) {
    competitor_free(&each->author);
    free(each->section);
    free(each->name);
    free(each->label);
    free(each->suffix);
    typed_name_free(&each->typed);
    free(each->source);
    free(each->folder);
    submission_free(&each->work);
    mention_list_free(&each->assignments);
    free(each->rejection.text);
    free(each->messages);
    free(each->plugin.bytes.data);
    source_set_free(&each->sources);
    submission_facts_free(&each->submitted);
    free(each->description);
    free(each->params_text);
    free(each->overrides);
}
