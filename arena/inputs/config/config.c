#include "arena/inputs/config/config.h"

#include <string.h>
#include <strings.h>

#include "arena/base/memory.h"
#include "arena/base/output_file.h"
#include "arena/base/path.h"
#include "arena/inputs/config/ini.h"

void mention_list_add(mention_list *list, const char *text, const char *folder, const char *where) {
    *APPEND(list->items, list->count) =
        (mention){string_copy(text), string_copy(folder), string_copy(where)};
}

void mention_list_free(mention_list *list) {
    for (size_t i = 0; i < list->count; i++) {
        free(list->items[i].text);
        free(list->items[i].folder);
        free(list->items[i].where);
    }
    free(list->items);
    *list = (mention_list){0};
}

typedef struct first_use {
    char *name;
    long line;
} first_use;

typedef struct use_list {
    first_use *items;
    size_t count;
} use_list;

/* One file or assignment being read. */
typedef struct reading {
    config *all;
    const char *source; /* the file's name, or NULL */
    char *folder;
    const char *section;       /* a plain section's name; NULL before the first */
    named_entrant *named;      /* in a [strategy] section */
    student_decision *student; /* in a [student] section */
    use_list sections, keys;
    bool has_chosen_grids; /* by `grids` or `gen` */
} reading;

config config_default(void) {
    return (config){.settings = settings_default()};
}

void config_free(config *all) {
    free(all->submissions.entry);
    free(all->submissions.provided);
    mention_list_free(&all->strategies);
    mention_list_free(&all->grids);
    for (size_t i = 0; i < all->named_count; i++) {
        free(all->named[i].name);
        mention_list_free(&all->named[i].plugin);
        mention_list_free(&all->named[i].params);
    }
    free(all->named);
    scale_free(&all->scale);
    decision_list_free(&all->decisions);
    *all = config_default();
}

const named_entrant *config_named(const config *all, const char *name) {
    for (size_t i = 0; i < all->named_count; i++) {
        if (strcasecmp(all->named[i].name, name) == 0) {
            return &all->named[i];
        }
    }
    return NULL;
}

static void uses_clear(use_list *uses) {
    for (size_t i = 0; i < uses->count; i++) {
        free(uses->items[i].name);
    }
    free(uses->items);
    *uses = (use_list){0};
}

static bool use_once(use_list *uses, const char *name, long line, desc_error *error) {
    for (size_t i = 0; i < uses->count; i++) {
        if (strcasecmp(uses->items[i].name, name) == 0) {
            return desc_fail(error, "duplicate %.80s, first given on line %ld; keep one of the two",
                             name, uses->items[i].line);
        }
    }
    *APPEND(uses->items, uses->count) = (first_use){string_copy(name), line};
    return true;
}

static void add_mention(const reading *in, mention_list *list, const char *text, long line) {
    char *where =
        in->source ? string_format("%s:%ld", in->source, line) : string_format("--set %s", text);
    mention_list_add(list, text, in->folder, where);
    free(where);
}

static bool enter_strategy(reading *in, const char *name, long line, desc_error *error) {
    if (!*name) {
        return desc_fail(error, "this section needs a name, as in [strategy wide]");
    }
    if (in->all->named_count == MAX_ENTRANTS) {
        return desc_fail(error, "too many [strategy] sections; the limit is %d", MAX_ENTRANTS);
    }
    in->named = (named_entrant *)config_named(in->all, name);
    if (!in->named) {
        in->named = APPEND(in->all->named, in->all->named_count);
        in->named->name = string_copy(name);
        add_mention(in, &in->named->plugin, name, line);
    }
    return true;
}

static bool enter_student(reading *in, const char *name, long line, desc_error *error) {
    decision_list *list = &in->all->decisions;
    if (!*name) {
        return desc_fail(error, "this section needs an id or a name, as in [student 1234]");
    }
    if (list->count == MAX_ENTRANTS) {
        return desc_fail(error, "too many [student] sections; the limit is %d", MAX_ENTRANTS);
    }
    in->student = decision_find(list, name);
    if (!in->student) {
        in->student = APPEND(list->items, list->count);
        in->student->student = string_copy(name);
        in->student->where =
            in->source ? string_format("%s:%ld", in->source, line) : string_copy("--set");
    }
    return true;
}

/* What follows `kind` in a heading, without its quotes; NULL if the heading is of another kind. */
static char *name_after(const char *heading, const char *kind) {
    size_t word = strcspn(heading, " \t.");
    if (word != strlen(kind) || strncasecmp(heading, kind, word) != 0) {
        return NULL;
    }
    const char *quoted = heading + word + strspn(heading + word, " \t.");
    size_t length = strlen(quoted);
    size_t quote = length >= 2 && strchr("\"'", quoted[0]) && quoted[length - 1] == quoted[0];
    return bytes_copy(quoted + quote, length - 2 * quote);
}

static bool enter_section(reading *in, const char *name, long line, desc_error *error) {
    static const char *const known[] = {"rules", "limits", "tournament", "submissions", "grading"};
    char *strategy = name_after(name, "strategy"), *student = name_after(name, "student");
    in->named = NULL;
    in->student = NULL;
    if (strategy || student) {
        bool ok = strategy ? enter_strategy(in, strategy, line, error)
                           : enter_student(in, student, line, error);
        free(strategy);
        free(student);
        return ok;
    }
    suggestion hint = {.typed = name};
    for (size_t i = 0; i < COUNT_OF(known); i++) {
        if (strcasecmp(name, known[i]) == 0) {
            in->section = known[i];
            return true;
        }
        suggestion_offer(&hint, known[i]);
    }
    suggestion_offer(&hint, "strategy NAME");
    suggestion_offer(&hint, "student ID");
    desc_error_set(error, "unknown section [%.80s]", name);
    return suggestion_fail(&hint, "the sections are", error);
}

static bool on_section(void *context, const char *name, long line, desc_error *error) {
    reading *in = context;
    if (!enter_section(in, name, line, error)) {
        return false;
    }
    uses_clear(&in->keys);
    char *heading = in->named     ? string_format("section [strategy %s]", in->named->name)
                    : in->student ? string_format("section [student %s]", in->student->student)
                                  : string_format("section [%s]", in->section);
    bool ok = use_once(&in->sections, heading, line, error);
    free(heading);
    return ok;
}

/* Quotes keep a comma in a file's name, but people also put them round a whole list. */
static bool is_quoted_list(const reading *in, const ini_value *value) {
    if (value->items.count != 1 || !strchr(value->items.items[0], ',')) {
        return false;
    }
    char *path = path_join(in->folder, value->items.items[0]);
    bool exists = path_exists(path);
    free(path);
    return !exists;
}

/* `value`, or else `inner`, which is filled from what stands between the quotes. */
static const ini_value *unquoted_list(const reading *in, const ini_value *value, ini_value *inner) {
    bool continues;
    desc_error unused;
    return is_quoted_list(in, value) &&
                   ini_value_add(inner, value->items.items[0], strlen(value->items.items[0]),
                                 &continues, &unused)
               ? inner
               : value;
}

static bool set_scale(const reading *in, const ini_value *value, desc_error *error) {
    ini_value inner = {0};
    bool ok = scale_parse(&in->all->scale, &unquoted_list(in, value, &inner)->items, error);
    ini_value_free(&inner);
    return ok;
}

static bool set_list(const reading *in, mention_list *list, const ini_value *value, long line,
                     desc_error *error) {
    ini_value inner = {0};
    value = unquoted_list(in, value, &inner);
    bool ok = value->items.count <= MAX_GRIDS ||
              desc_fail(error, "this list is too long; the limit is %d items", MAX_GRIDS);
    mention_list_free(list);
    for (size_t i = 0; ok && i < value->items.count; i++) {
        add_mention(in, list, value->items.items[i], line);
    }
    ini_value_free(&inner);
    return ok;
}

static bool set_in_strategy(const reading *in, const char *key, const ini_value *value, long line,
                            desc_error *error) {
    if (strcasecmp(key, "plugin") == 0) {
        mention_list_free(&in->named->plugin);
        add_mention(in, &in->named->plugin, value->whole, line);
        return *value->whole || desc_fail(error, "plugin: give a bundled name or a path");
    }
    char *number = ini_value_single(value);
    char *assignment = string_format("%s=%s", key, number);
    add_mention(in, &in->named->params, assignment, line);
    free(assignment);
    free(number);
    return in->keys.count <= MAX_PARAMS + 1 ||
           desc_fail(error, "too many parameters; the limit is %d", MAX_PARAMS);
}

static bool fail_unknown_key(const reading *in, const char *key, desc_error *error) {
    suggestion hint = {.typed = key};
    if (strcmp(in->section, "tournament") == 0) {
        suggestion_offer(&hint, "strategies");
        suggestion_offer(&hint, "grids");
        drawing_offer_keys(&hint);
    }
    if (strcmp(in->section, "grading") == 0) {
        suggestion_offer(&hint, "scale");
        suggestion_offer(&hint, "late_penalty");
    }
    if (strcmp(in->section, "submissions") == 0) {
        submission_rules_offer_keys(&hint);
    }
    settings_offer_keys(in->section, &hint);
    desc_error_set(error, "unknown key '%.80s' in [%s]", key, in->section);
    return suggestion_fail(&hint, "the keys are", error);
}

/* `grids` and `gen` each take the place of the other from an earlier file. */
static bool choose_grids(reading *in, const char *key, desc_error *error) {
    config *all = in->all;
    if (strcasecmp(key, "gen") == 0 && all->drawn.families) {
        mention_list_free(&all->grids);
    } else if (strcasecmp(key, "grids") == 0 && all->grids.count > 0) {
        all->drawn.families = 0;
    } else {
        return true;
    }
    bool is_first = !in->has_chosen_grids;
    in->has_chosen_grids = true;
    return is_first || desc_fail(error, "gen draws grids in place of `grids`; keep one of the two");
}

static bool set_in_plain_section(reading *in, const char *key, const ini_value *value, long line,
                                 desc_error *error) {
    if (drawing_has(key) && in->section && strcmp(in->section, "tournament") == 0) {
        return drawing_set(&in->all->drawn, key, value, error) && choose_grids(in, key, error);
    }
    mention_list *list = strcasecmp(key, "strategies") == 0 ? &in->all->strategies
                         : strcasecmp(key, "grids") == 0    ? &in->all->grids
                                                            : NULL;
    bool is_scale = strcasecmp(key, "scale") == 0;
    bool is_penalty = strcasecmp(key, "late_penalty") == 0;
    const char *home = list || drawing_has(key)     ? "tournament"
                       : is_scale || is_penalty     ? "grading"
                       : submission_rules_have(key) ? "submissions"
                                                    : settings_section_of(key);
    if (!home) {
        return in->section ? fail_unknown_key(in, key, error)
                           : desc_fail(error,
                                       "'%.80s' stands before any section; put a line such "
                                       "as [rules] above it",
                                       key);
    }
    if (!in->section || strcmp(home, in->section) != 0) {
        return desc_fail(error, "the key '%s' is unknown here; move it under [%s]", key, home);
    }
    if (is_scale) {
        return set_scale(in, value, error);
    }
    if (is_penalty) {
        return penalty_parse(value, &in->all->late_penalty, error) ||
               desc_fail(error, "late_penalty: %s", error->message);
    }
    if (list) {
        return set_list(in, list, value, line, error) && choose_grids(in, key, error);
    }
    if (submission_rules_have(key)) {
        return submission_rules_set(&in->all->submissions, key, value, in->folder, error);
    }
    char *text = ini_value_single(value);
    bool ok = settings_set(&in->all->settings, home, key, text, error);
    free(text);
    return ok;
}

static bool on_entry(void *context, const char *key, const ini_value *value, long line,
                     desc_error *error) {
    reading *in = context;
    char *name = string_format("key '%s'", key);
    bool ok = use_once(&in->keys, name, line, error);
    free(name);
    if (in->student) {
        return ok && decision_set(in->student, key, value, error);
    }
    return ok && (in->named ? set_in_strategy(in, key, value, line, error)
                            : set_in_plain_section(in, key, value, line, error));
}

static void reading_free(reading *in) {
    uses_clear(&in->sections);
    uses_clear(&in->keys);
    free(in->folder);
}

bool config_parse(config *all, const desc_text *text, desc_error *error) {
    static const ini_handlers handlers = {on_section, on_entry};
    reading in = {.all = all, .source = text->name, .folder = path_folder(text->name)};
    bool ok = ini_read(text, &handlers, &in, error);
    reading_free(&in);
    return ok;
}

bool config_read(config *all, const char *path, desc_error *error) {
    desc_text text;
    output_protect(path);
    bool ok =
        desc_text_read(path, CONFIG_MAX_FILE, &text, error) && config_parse(all, &text, error);
    desc_text_free(&text);
    return ok;
}

bool config_assign(config *all, const char *assignment, desc_error *error) {
    const char *equals = strchr(assignment, '=');
    const char *dot = equals ? memrchr(assignment, '.', (size_t)(equals - assignment)) : NULL;
    if (!dot) {
        return desc_fail(error, "write section.key=value, as in rules.step=-5");
    }
    char *section = bytes_copy(assignment, (size_t)(dot - assignment));
    char *key = bytes_copy(dot + 1, strcspn(dot + 1, " ="));
    reading in = {.all = all, .folder = string_copy(".")};
    ini_value value = {0};
    bool continues;
    bool ok = on_section(&in, section, 0, error) &&
              ini_value_add(&value, equals + 1, strlen(equals + 1), &continues, error) &&
              on_entry(&in, key, &value, 0, error);
    ini_value_free(&value);
    reading_free(&in);
    free(key);
    free(section);
    return ok;
}
