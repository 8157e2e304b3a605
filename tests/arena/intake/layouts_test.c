/* One class gets the same marks however it is packed, and however its files were renamed. */
#include <stdlib.h>

#include "tests/support/arena.h"
#include "tests/support/class.h"

enum { ROUNDS = 3, MAX_FILES = 3 };

/* Each has a folder of that name in work/. A student's total on line.grid is known beforehand. */
static const struct {
    const char *name, *files[MAX_FILES + 1];
    int total;
    bool is_for_review;
} students[] = {
    {"ann", {"mine.c", "grid.impl.h"}, 16, false},
    {"ben", {"bot.py", "engine.py", "test_bot.py"}, 14, false},
    {"cat", {"mine.c", "own.py"}, 42, false},
    {"dan", {"work.tar.gz", "notes.txt"}, -12, false},
    {"eve", {"mine.py", "final.py"}, 16, true},
};
enum { STUDENTS = sizeof students / sizeof *students };

static unsigned short random_state[3] = {22};

static int draw(int below) {
    return (int)(nrand48(random_state) % below);
}

static void write_work(void) {
    const char *walks = "def move(view): return 1 if view.steps < N else -1\n";
    submit_code("work/ann/mine.c", "\n#include \"grid.impl.h\"\nreturn view->steps < N ? 1 : -1;");
    scratch_file("work/ann/grid.impl.h", "#include \"course.h\"\n#define N TWO\n");
    scratch_file("work/ben/bot.py", "import engine\nengine.N = 3\nfrom engine import move\n");
    scratch_file("work/ben/engine.py", text_of("N = 1\n%s", walks));
    scratch_file("work/ben/test_bot.py", "from bot import move\n");
    scratch_file("work/cat/own.py", text_of("from course import FOUR as N\n%s", walks));
    scratch_file("hw/mine.py", text_of("N = 1\n%s", walks));
    scratch_file("work/dan/notes.txt", "");
    scratch_file("work/eve/mine.py", text_of("N = 2\n%s", walks));
    scratch_file("work/eve/final.py", text_of("N = 4\n%s", walks));
    scratch_file("given/course.h", "#define TWO 2\n");
    scratch_file("given/course.py", "FOUR = 4\n");
    scratch_file("course.ini", "[submissions]\nprovided = given\nentry = mine\n"
                               "[grading]\nscale = idle 0, bfs 100\n");
    succeeded(SHELL("desc new work/cat/mine.c; tar -czf work/dan/work.tar.gz hw"));
}

/* As Canvas calls the upload that follows `count` others of that name. */
static const char *renamed(const char *file, int count) {
    const char *dot = draw(2) || strstr(file, ".tar") ? strchr(file, '.') : strrchr(file, '.');
    const char *mark = count == 0  ? ""
                       : count < 8 ? text_of("-%d", count)
                                   : text_of("-%08x-1b2a-4c5d-8e9f-0a1b2c3d4e5f", draw(1 << 30));
    return text_of("%.*s%s%s", (int)(dot - file), file, mark, dot);
}

/* Returns the command that packs it. Earlier uploads are broken, so that playing one would show. */
static const char *pack_for_canvas(const char *to, int who) {
    static int upload = 50000;
    const char *name = students[who].name, *script = "";
    bool is_quiz = draw(4) == 0;
    const char *start = is_quiz ? text_of("%s/%s%d_question_55", to, name, 1000 + who)
                                : text_of("%s/%s%s_%s%d", to, name, draw(2) ? "_1" : "",
                                          draw(3) ? "" : "LATE_", 1000 + who);
    for (const char *const *file = students[who].files; *file; file++) {
        int count = draw(10);
        for (int earlier = draw(3); earlier > 0; earlier--) {
            scratch_file(text_of("%s_%d_%s", start, upload++, renamed(*file, count++)),
                         "desc_plugin move(\n");
        }
        script = text_of("%s cp work/%s/%s %s_%d_%s;", script, name, *file, start, upload++,
                         renamed(*file, count));
    }
    return script;
}

static const char *pack_in_folder(const char *folder, int who) {
    const char *wrapper = (const char *[]){"", "hw 5", "v1.2/src"}[draw(3)];
    return text_of("mkdir -p '%s/%s'; cp work/%s/* '%s/%s';", folder, wrapper, students[who].name,
                   folder, wrapper);
}

static void pack(const char *layout, const char *to) {
    const char *script = text_of("set -e; mkdir -p %s;", to), *metadata = "";
    for (int who = 0; who < STUDENTS; who++) {
        const char *name = students[who].name;
        const char *folder = *layout == 'p'   ? name
                             : *layout == 'm' ? text_of("%s_%d_assignsubmission_file_", name, who)
                                              : text_of("submission_%d%d", draw(900) + 100, who);
        metadata = text_of("%s%s:\n  :submitters:\n  - :name: %s\n    :sid: '%d'\n", metadata,
                           folder, name, who);
        script = text_of("%s %s", script,
                         *layout == 'c' ? pack_for_canvas(to, who)
                                        : pack_in_folder(text_of("%s/%s", to, folder), who));
    }
    scratch_file(text_of("%s/index.html", to), "");
    if (*layout == 'g') {
        scratch_file(text_of("%s/submission_metadata.yml", to), metadata);
    }
    succeeded(SHELL("%s zip -qr %s.zip %s", script, to, to));
}

static void expect_marks(const char *layout, const char *operand) {
    succeeded(SHELL("desc run %s bfs -g line.grid -c course.ini --set submissions.layout=%s",
                    operand, layout));
    json_t *sheet = DESC_JSON("grade");
    cr_assert_eq(json_array_size(sheet), STUDENTS + 1, "%s", DESC("grade").out);
    static double marks[STUDENTS];
    int found = 0;
    for (size_t i = 0; i < STUDENTS * json_array_size(sheet); i++) {
        json_t *row = json_array_get(sheet, i / STUDENTS);
        size_t who = i % STUDENTS;
        if (strncmp(string_at(row, "strategy"), students[who].name, 3) == 0) {
            double mark = json_number_value(json_at(row, "mark"));
            marks[who] = marks[who] > 0 ? marks[who] : mark;
            found +=
                json_integer_value(json_at(row, "total")) == students[who].total && mark > 0 &&
                mark == marks[who] &&
                (json_string_length(json_at(row, "review")) > 0) == students[who].is_for_review;
        }
    }
    cr_expect_eq(found, STUDENTS, "%s:\n%s", operand, DESC("grade").out);
}

Test(layouts, one_class_gets_the_same_marks_in_all_of_them) {
    const char *const layouts[] = {"plain", "moodle", "gradescope", "canvas", "canvas"};
    line_grid();
    write_work();
    for (int round = 0; round < ROUNDS; round++) {
        for (size_t i = 0; i < sizeof layouts / sizeof *layouts; i++) {
            const char *to = text_of("%s%d%zu", layouts[i], round, i);
            const char *const forms[ROUNDS] = {"", ".zip", i == 0 ? "/" : "/*"};
            pack(layouts[i], to);
            expect_marks(layouts[i], text_of("%s%s", to, forms[round]));
        }
    }
}
