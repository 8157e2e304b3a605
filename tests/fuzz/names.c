/* The names in a platform's download, one to a line; Gradescope's list of who they belong to; and
 * the name of an archive's member. */
#include <string.h>

#include "arena/base/path.h"
#include "arena/intake/submissions/gradescope.h"
#include "arena/intake/unpacker/members.h"
#include "tests/fuzz/fuzz.h"

/* A student's file is written under its own name, which must not lead anywhere else. */
static void check_uploads(upload_list *all) {
    for (size_t i = 0; i < all->count; i++) {
        const upload *each = &all->items[i];
        const char *own = each->parts.own_name;
        INSIST(*each->parts.id && *each->parts.student);
        INSIST(!strchr(own, '/') && (!*own || own[strspn(own, ".")]));
    }
    upload_list_free(all);
}

static void read_names(char *lines, layout form) {
    upload_list all = {0};
    for (char *name; (name = strsep(&lines, "\n/"));) {
        platform_name parts;
        if (platform_parse(form, name, &parts)) {
            *APPEND(all.items, all.count) = (upload){string_copy(name), parts};
        }
        char *plain = name_without_copy_number(name);
        INSIST(strcmp(plain, name) == 0 || (*plain && name_is_copy_of(name, plain)));
        free(plain);
    }
    if (form == LAYOUT_CANVAS) {
        canvas_find_groups(all.items, all.count);
    }
    check_uploads(&all);
}

static void check_member(const uint8_t *data, size_t size) {
    char *name = bytes_copy(data, size), *path = member_path(name);
    char *framed = string_format("/%s/", path && *path ? path : "none");
    INSIST(!strstr(framed, "/../") && !strstr(framed, "/./") && !strstr(framed, "//"));
    free(framed);
    free(path);
    free(name);
}

int LLVMFuzzerTestOneInput(const uint8_t *data, size_t size) {
    for (layout form = LAYOUT_CANVAS; form < LAYOUT_COUNT; form++) {
        char *lines = bytes_copy(data, size);
        read_names(lines, form);
        free(lines);
    }
    check_member(data, size);
    upload_list people = {0};
    desc_error error;
    gradescope_parse(&(desc_bytes){(char *)data, size}, "export", &people, &error);
    check_uploads(&people);
    return 0;
}
