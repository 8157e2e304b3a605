#include "arena/intake/submissions/gradescope.h"

#include <string.h>

#include <yaml.h>

#include "arena/base/console.h"
#include "arena/base/output_file.h"
#include "arena/base/path.h"

/* NULL for what is empty, null or no scalar. */
static const char *text_of(const yaml_node_t *node) {
    if (!node || node->type != YAML_SCALAR_NODE) {
        return NULL;
    }
    const char *text = (const char *)node->data.scalar.value;
    bool is_null = node->data.scalar.style == YAML_PLAIN_SCALAR_STYLE &&
                   (strcmp(text, "~") == 0 || strcmp(text, "null") == 0);
    return is_null || !text[strspn(text, " .")] ? NULL : text;
}

/* The keys are Ruby's symbols, which start with a colon. */
static yaml_node_t *value_of(yaml_document_t *file, const yaml_node_t *mapping, const char *key) {
    if (!mapping || mapping->type != YAML_MAPPING_NODE) {
        return NULL;
    }
    for (const yaml_node_pair_t *pair = mapping->data.mapping.pairs.start;
         pair < mapping->data.mapping.pairs.top; pair++) {
        const char *name = text_of(yaml_document_get_node(file, pair->key));
        if (name && strcmp(name + (*name == ':'), key) == 0) {
            return yaml_document_get_node(file, pair->value);
        }
    }
    return NULL;
}

static void replace(char **text, const char *by) {
    if (by) {
        free(*text);
        *text = string_copy(by);
    }
}

static void add_people(yaml_document_t *file, const yaml_node_pair_t *submission,
                       const char *folder, upload_list *people) {
    const char *key = text_of(yaml_document_get_node(file, submission->key));
    yaml_node_t *list =
        value_of(file, yaml_document_get_node(file, submission->value), "submitters");
    if (!key || !list || list->type != YAML_SEQUENCE_NODE) {
        return;
    }
    const yaml_node_item_t *first = list->data.sequence.items.start;
    const yaml_node_item_t *end = list->data.sequence.items.top;
    platform_name parts;
    for (const yaml_node_item_t *each = first;
         each < end && platform_parse(LAYOUT_GRADESCOPE, key, &parts); each++) {
        yaml_node_t *person = yaml_document_get_node(file, *each);
        const char *name = text_of(value_of(file, person, "name"));
        const char *email = text_of(value_of(file, person, "email"));
        const char *id = text_of(value_of(file, person, "sid"));
        id = id ? id : email;
        if (!id) { /* a name alone may be a classmate's too */
            string_append(&parts.id, "-%td", each - first + 1);
        }
        replace(&parts.id, id);
        replace(&parts.student, name ? name : id);
        parts.team = end - first > 1 ? string_copy(key) : NULL;
        *APPEND(people->items, people->count) = (upload){path_join(folder, key), parts};
    }
}

bool gradescope_parse(const desc_bytes *yaml, const char *folder, upload_list *people,
                      desc_error *error) {
    yaml_parser_t parser;
    yaml_document_t file;
    if (!yaml_parser_initialize(&parser)) {
        out_of_memory();
    }
    yaml_parser_set_input_string(&parser, (const unsigned char *)yaml->data, yaml->size);
    bool ok = yaml_parser_load(&parser, &file);
    if (ok) {
        const yaml_node_t *top = yaml_document_get_root_node(&file);
        ok = (top && top->type == YAML_MAPPING_NODE) || desc_fail(error, "it lists no submissions");
        for (size_t i = 0; ok && top->data.mapping.pairs.start + i < top->data.mapping.pairs.top;
             i++) {
            add_people(&file, &top->data.mapping.pairs.start[i], folder, people);
        }
        yaml_document_delete(&file);
    } else {
        desc_error_set(error, "it is not valid YAML at line %zu: %s", parser.problem_mark.line + 1,
                       parser.problem ? parser.problem : "out of memory");
    }
    yaml_parser_delete(&parser);
    return ok;
}

static bool has_folder(const upload_list *people, const char *path) {
    bool found = false;
    for (size_t i = 0; !found && i < people->count; i++) {
        found = strcmp(path_name(people->items[i].path), path_name(path)) == 0;
    }
    return found;
}

bool gradescope_name_students(const char *path, const char *shown, upload_list *all,
                              desc_error *error) {
    char *folder = path_folder(path);
    desc_bytes yaml = {0};
    upload_list people = {0};
    output_protect(path);
    bool ok = (path_is_plain_file(path) || desc_fail(error, "it is not a regular file")) &&
              desc_file_read(path, 1024 * DESC_MIB, &yaml, error) &&
              gradescope_parse(&yaml, folder, &people, error);
    for (upload *each = all->items; ok && each < all->items + all->count; each++) {
        if (!has_folder(&people, each->path)) {
            console_warn(GRADESCOPE_METADATA " does not say whose %s is", path_name(each->path));
            *APPEND(people.items, people.count) = *each;
            *each = (upload){0};
        }
    }
    upload_list_free(all);
    *all = people;
    free(yaml.data);
    free(folder);
    return ok || desc_fail(error, "%s/" GRADESCOPE_METADATA ": %s", shown, error->message);
}
