/* The data files of a Python entrant. */
#include "tests/product/python/entrants.h"

#define WALKER "def move(view): return desc.EAST if view.steps < STEPS else desc.STOP\n"

/* It makes as many moves as `expression` says. */
static void write_walker(const char *path, const char *expression) {
    scratch_file(path, text_of("import desc, glob, json, mmap, os, pathlib\nSTEPS = %s\n" WALKER,
                               expression));
}

static long long steps_of(const char *entrant) {
    return integer_at(python_match(entrant), "steps");
}

Test(python_data, it_is_read_in_every_usual_way_and_the_same_under_debug) {
    allow_leaks();
    static const char *const ways[] = {
        "json.load(open('data/w.json'))",
        "int(open('./data/../data/w.json', 'rb').read())",
        "int(open('data\\\\w.json').read())",
        "int(pathlib.Path('data', 'w.json').read_text())",
        "int((pathlib.Path(__file__).resolve().parent / 'data' / 'w.json').read_bytes())",
        "int(open(os.path.dirname(os.path.abspath(__file__)) + '/data/w.json').read())",
        "os.chdir(os.path.dirname(__file__) + '/data') or int(open('w.json').read())",
        "int(open(os.path.abspath('data/w.json')).read()) * os.path.isfile('data/w.json')",
        "sum(int(open(name).read()) for name in glob.glob('*/*.json'))",
        "sum(int(each.read_text()) for each in pathlib.Path('data').iterdir())",
        "int(open('data/%s.%s' % ('w', 'json')).read())",
        "int(open(open('index.txt').read()).read())",
        "int(open('data/w.' + 'nosj'[::-1]).read())",
        "int(open(glob.glob('d*/w.?s?n')[0]).read())",
        "int(open(os.path.join(__import__('sys').path[0], 'data/w.json'), 'rb').peek(1))",
        "int(os.read(os.open('data/w.json', os.O_RDONLY), 9))",
        "int(os.fdopen(os.open('data/w.json', os.O_RDONLY)).read())",
        "3 * os.fstat((f := open('data/w.json', 'rb')).fileno()).st_size",
        "int(mmap.mmap((f := open('data/w.json')).fileno(), 0, access=mmap.ACCESS_READ)[:])",
    };
    scratch_file("bot/data/w.json", "3");
    scratch_file("bot/index.txt", "data/w.json");
    scratch_file("data/w.json", "1");
    for (size_t i = 0; i < sizeof ways / sizeof *ways; i++) {
        write_walker("bot/main.py", ways[i]);
        cr_expect_eq(steps_of("bot"), 3, "%s", ways[i]);
    }
    write_walker("bot/main.py", text_of("min(%s, %s)", ways[0], ways[4]));
    cr_expect_eq(integer_at(DESC_JSON("play", "bot", line_grid(), "--debug"), "steps"), 3);
}

Test(python_data, a_main_file_in_a_sub_folder_reads_beside_it_and_from_the_top) {
    scratch_file("bot/w.txt", "1");
    scratch_file("bot/top.txt", "1");
    scratch_file("bot/src/w.txt", "2");
    write_walker("bot/src/main.py",
                 "int(open('w.txt').read()) + int(open('top.txt').read()) + "
                 "int((pathlib.Path(__file__).parents[1] / 'w.txt').read_text())");
    cr_expect_eq(steps_of("bot"), 4);
}

Test(python_data, a_package_reads_its_resources) {
    scratch_file("bot/tables/__init__.py", "");
    scratch_file("bot/tables/w.txt", "2");
    scratch_file(
        "bot/main.py",
        "import desc, importlib.resources, pkgutil, tables\n"
        "STEPS = int(pkgutil.get_data('tables', 'w.txt'))\n"
        "STEPS += int((importlib.resources.files(tables) / 'w.txt').read_text())\n" WALKER);
    cr_expect_eq(steps_of("bot"), 4);
}

Test(python_data, numpy_loads_it) {
    scratch_file("bot/w.csv", "1,0\n");
    if (RUN(SYSTEM_PYTHON, "-c",
            "import numpy; numpy.save('bot/w.npy', [0, 1]); numpy.savez_compressed('bot/w.npz', "
            "a=[2])")
            .status) {
        cr_skip_test("the system's Python has no numpy");
    }
    scratch_file("bot/main.py", "import desc, numpy as np\n"
                                "STEPS = (np.load('w.npy').sum() + np.load('w.npz')['a'][0]\n"
                                "         + np.loadtxt('w.csv', delimiter=',').sum())\n" WALKER);
    cr_expect_eq(steps_of("bot"), 4);
    scratch_bytes("bot/w.bin", "\7\1\0\7", 4);
    scratch_file("bot/main.py", "import desc, numpy as np\n"
                                "STEPS = (np.load('w.npy', mmap_mode='r').sum()\n"
                                "  + np.fromfile('w.bin', '<i2', offset=1).sum()\n"
                                "  + np.fromfile(open('w.csv'), sep=',').sum()\n"
                                "  + np.memmap('w.bin', mode='r', offset=1)[0])\n" WALKER);
    cr_expect_eq(steps_of("bot"), 4);
}

Test(python_data, it_makes_a_new_version_and_is_stored_with_it) {
    write_walker("bot/main.py", "open('w.bin', 'rb').read()[1]");
    scratch_bytes("bot/w.bin", "\0\2\0", 3);
    succeeded(DESC("compare", "bot", "bfs", "-g", line_grid()));
    scratch_bytes("bot/w.bin", "\0\3\0", 3);
    succeeded(DESC("compare", "bot", "bfs", "-g", line_grid()));
    cr_expect_eq(steps_of("bot@1"), 2);
    cr_expect_eq(steps_of("bot@2"), 3);
    succeeded(DESC("history", "bot@1", "-o", "old/"));
    cr_expect_eq(steps_of("old"), 2);
}

Test(python_data, a_report_a_makefile_or_a_replay_neither_counts_nor_rejects) {
    write_walker("bot/main.py", "int(open('w.json').read())\nif not STEPS: open('log.txt', 'w')");
    scratch_file("bot/w.json", "2");
    scratch_file("bot/Makefile", "check:\n");
    scratch_file("bot/readme.txt", "mine");
    succeeded(SHELL("truncate -s 40M bot/report.pdf bot/log.txt"));
    for (int i = 0; i < 2; i++) {
        succeeded(DESC("play", "bot", line_grid(), "-o", "bot/match.json"));
        scratch_file("bot/report.pdf", "revised");
    }
    cr_expect_str_eq(sql_value(".desc/results.db", "SELECT group_concat(name) FROM sources"),
                     "main.py,w.json");
    EXPECT_REFUSED(DESC("play", "bot", line_grid(), "-o", "bot/w.json"), "w.json");
}

Test(python_data, replays_come_along_in_a_folder_that_the_code_names) {
    write_walker("bot/main.py", "desc.load(glob.glob('book/*')[0]).steps > 0");
    scratch_file("bot/book/notes.md", "");
    succeeded(DESC("play", "bfs", line_grid(), "-o", "bot/book/1.json"));
    cr_expect_eq(steps_of("bot"), 1);
}

Test(python_data, a_file_that_is_too_large_or_not_its_own_says_so_when_it_is_opened) {
    scratch_file("secret.txt", "3");
    write_walker("bot/main.py", "len(open('w.bin').read())");
    succeeded(SHELL("truncate -s 16M bot/w.bin; ln -s ../secret.txt bot/link.txt"));
    EXPECT_REFUSED(DESC("play", "bot", line_grid()), "limit of 1000 files or 16 MiB");
    write_walker("bot/main.py", "int(open('link.txt').read())");
    EXPECT_REFUSED(DESC("play", "bot", line_grid()), "link.txt cannot be read: it lies outside");
    write_walker("bot/main.py", "int(open('../secret.txt').read())");
    EXPECT_REFUSED(DESC("play", "bot", line_grid()), "FileNotFoundError");
}

Test(python_data, a_zip_and_loose_uploads_bring_theirs) {
    write_walker("hw/main.py", "int(open('w.json').read())");
    scratch_file("hw/w.json", "2");
    write_walker("class/ann_11_901_mine.py", "int(open('w.json').read())");
    scratch_file("class/ann_11_902_w-1.json", "1");
    succeeded(RUN("tar", "czf", "class/bob_12_903_hw.tgz", "hw"));
    json_t *run = DESC_JSON("run", "class", "-g", line_grid(), "--set", "submissions.layout=canvas",
                            "--set", "tournament.repeats=1");
    cr_expect_eq(integer_at(run, "matches.0.steps"), 1);
    cr_expect_eq(integer_at(run, "matches.1.steps"), 2);
}

Test(python_data, it_may_be_uploaded_beside_the_zip_or_in_one_of_its_own) {
    write_walker("hw/main.py", "int((pathlib.Path(__file__).parent / 'w.json').read_text()) + "
                               "int(open('own.json').read())");
    scratch_file("hw/own.json", "1");
    scratch_file("class/ann_11_902_w.json", "1");
    scratch_file("class/ann_11_903_own.json", "0");
    succeeded(RUN("zip", "-r", "class/ann_11_901_hw.zip", "hw"));
    write_walker("class/bob_12_904_mine.py", "int(open('data/w.json').read())");
    scratch_file("data/w.json", "3");
    succeeded(RUN("zip", "-r", "class/bob_12_905_data.zip", "data"));
    json_t *run = DESC_JSON("run", "class", "-g", line_grid(), "--set", "submissions.layout=canvas",
                            "--set", "tournament.repeats=1");
    cr_expect_eq(integer_at(run, "matches.0.steps"), 2);
    cr_expect_eq(integer_at(run, "matches.1.steps"), 3);
}

Test(python_data, a_lone_file_is_told_the_remedy_even_under_debug) {
    allow_leaks();
    write_walker("mine.py", "int(open('w.json').read())");
    scratch_file("w.json", "2");
    EXPECT_REFUSED(DESC("play", "mine.py", line_grid()), "put both in a folder of their own");
    EXPECT_REFUSED(DESC("play", "mine.py", line_grid(), "--debug"), "put both in a folder");
    write_walker("mine.py", "os.path.exists('w.json')");
    EXPECT_HAS(DESC("check", "mine.py", "-g", line_grid()).out, "w.json was not found: a lone");
}
