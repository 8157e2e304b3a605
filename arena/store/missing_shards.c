#include "arena/store/merge.h"

#include <inttypes.h>

#include "arena/base/memory.h"

typedef struct census {
    const results *all;
    int64_t *lacking; /* for each shard, from 1 */
} census;

static void count_match(void *context, const match_place *place, const match_result *result) {
    (void)result;
    const census *of = context;
    int64_t cell = (int64_t)(place->entrant * of->all->grid_count + place->grid);
    of->lacking[shard_of_match(cell * of->all->settings.repeats + place->repeat,
                               of->all->shard.count)]--;
}

bool merge_missing_shards(store *db, const results *all, char **missing, desc_error *error) {
    int64_t shards = all->shard.count;
    census of = {all, allocate((size_t)shards + 2, sizeof(int64_t))};
    for (int64_t number = 0; number < all->played + all->reused + all->missing; number++) {
        of.lacking[shard_of_match(number, shards)]++;
    }
    bool ok = results_each_match(db, all, false, count_match, &of, error);
    *missing = string_copy("");
    for (int64_t i = 1; i <= shards; i++) {
        bool inside_range = i > 2 && of.lacking[i - 2] && of.lacking[i - 1];
        bool goes_on = of.lacking[i - 1] && of.lacking[i + 1];
        if (of.lacking[i] && !goes_on) {
            string_append(missing, "%s%" PRId64, inside_range ? "-" : **missing ? "," : "", i);
        }
    }
    free(of.lacking);
    return ok;
}
