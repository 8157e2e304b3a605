#include "arena/inputs/grids/named_map.h"

#include <string.h>

#include "arena/base/path.h"
#include "arena/inputs/bundled.h"

bool named_map_read(const char *name, desc_map *map, desc_error *error) {
    char *bundled = path_exists(name) ? NULL : bundled_find(BUNDLED_GRIDS, name);
    bool ok = desc_map_read(bundled ? bundled : name, map, error);
    if (!ok && !bundled && !path_exists(name) && !strpbrk(name, "./")) {
        suggestion hint = {.typed = name};
        bundled_offer_names(BUNDLED_GRIDS, &hint);
        suggestion_append(&hint, "the bundled grids are", error);
    }
    free(bundled);
    return ok;
}
