#include <string.h>
#include <sys/stat.h>

#include "arena/base/console.h"
#include "arena/base/output_file.h"
#include "arena/base/path.h"
#include "arena/base/safe_text.h"
#include "arena/cli/commands/commands.h"
#include "arena/compile/language.h"

static bool check_name(const char *name, desc_error *error) {
    const char *last = path_name(name);
    if (last[0] == '\0' || last[0] == '.') {
        return desc_fail(error, "'%s' is no name for a strategy; try `desc new mine`", name);
    }
    if (path_has_ending(name, ".rs")) {
        char *examples = installed_path("share/desc/examples");
        desc_error_set(error, "Rust has no template; copy the example from %s", examples);
        free(examples);
        return false;
    }
    return true;
}

/* The template's opening comment shows commands. A name that would need quotes there, or could
 * break the comment, is left out. */
static char *template_for(const char *file) {
    char *word = shell_word(file);
    bool is_plain = strcmp(word, file) == 0 && file[0] != '-';
    free(word);
    const language *written_in = language_of(file);
    char *own_name = string_format("template%s", written_in->endings[0]);
    char *text = string_replace(written_in->template, strlen(written_in->template), own_name,
                                is_plain ? file : own_name);
    free(own_name);
    return text;
}

static bool write_new_file(const char *path, const char *text, desc_error *error) {
    struct stat status;
    if (lstat(path, &status) == 0) {
        return desc_fail(error, "%s already exists, and is left as it is; choose another name",
                         path);
    }
    return output_write(path, text, error);
}

static void print_next_steps(const char *path) {
    char *word = shell_word(path);
    console_print(stdout, "Wrote %s, which already plays. Edit it, and then:\n", word);
    console_print(stdout, "  desc play %s first-steps    # watch it\n", word);
    console_print(stdout, "  desc check %s               # vet it\n", word);
    console_print(stdout, "  desc compare bfs %s         # is it better?\n", word);
    free(word);
}

static exit_status new_strategy(const arguments *given, desc_error *error) {
    const char *name = given->operands[0];
    if (!check_name(name, error)) {
        return STATUS_ERROR;
    }
    char *path = string_format("%s%s%s", name[0] == '-' ? "./" : "", name,
                               language_of(name) ? "" : languages[LANGUAGE_C].endings[0]);
    char *folder = path_folder(path), *text = template_for(path_name(path));
    bool ok = folder_create(folder, error) && write_new_file(path, text, error);
    if (ok) {
        print_next_steps(path);
    }
    free(text);
    free(folder);
    free(path);
    return status_of(ok);
}

const command new_command = {
    .name = "new",
    .operands = "NAME",
    .summary = "start a strategy",
    .description = "Writes NAME.c, a short strategy that already plays a legal game, for you to "
                   "improve. A NAME with the ending of another language, .cpp or .py, gets one in "
                   "that language. It never overwrites a file.",
    .examples = "desc new mine\n"
                "desc new mine.cpp\n"
                "desc new mine.py\n"
                "desc new ideas/greedy\n",
    .min_operands = 1,
    .max_operands = 1,
    .run = new_strategy,
};
