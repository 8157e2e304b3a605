#include "arena/cli/output.h"

#include "arena/base/output_file.h"
#include "arena/base/path.h"
#include "arena/inputs/replays/replay_file.h"
#include "arena/views/web/page.h"

bool replay_save(const char *path, const replay *match, desc_error *error) {
    output_file file;
    if (!output_open(&file, path, error)) {
        return false;
    }
    (path_is_page(path) ? page_write_match : replay_write)(file.stream, match);
    return output_commit(&file, error);
}
