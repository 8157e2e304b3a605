/* Random sequences of commands, against a simple model of who is who. Each upload is one plugin
 * with a mark of its own appended, so that nothing is compiled and `grep` tells which are stored.
 */
#include <stdint.h>
#include <stdlib.h>

#include "tests/support/arena.h"

enum { STUDENTS = 3, AUTHORS = 5, STEPS = 40, MAX_COMPETITORS = AUTHORS + STEPS };

typedef struct competitor {
    const char *typed;     /* a student's id, or a file's path */
    const char *pseudonym; /* NULL while it is in no run */
    const char *feedback;  /* its file, likewise */
} competitor;

/* The first STUDENTS upload to Canvas, and the others edit a file. */
typedef struct author {
    const char *name;
    int competitor, upload;
} author;

typedef struct model_run {
    long long id;
    author entrants[AUTHORS];
    int count;
} model_run;

typedef struct model {
    unsigned short random[3];
    author authors[AUTHORS];
    competitor competitors[MAX_COMPETITORS];
    model_run runs[STEPS];
    int competitor_count, run_count, uploads, downloads;
    long long last_run_id;
    const char *log; /* the commands so far */
} model;

#define CHECK(m, condition) cr_assert(condition, "%s, after:%s", #condition, (m)->log)

static int pick(model *m, int choices) {
    return (int)(nrand48(m->random) >> 8) % choices;
}

static const char *perform(model *m, const char *command) {
    m->log = text_of("%s\n%s", m->log, command);
    ran result = SHELL("%s", command);
    cr_assert_eq(result.status, 0, "%s%s", result.err, m->log);
    return result.out;
}

static bool is_student(const author *who) {
    return who->competitor < STUDENTS;
}

static const char *typed(const model *m, const author *who) {
    return m->competitors[who->competitor].typed;
}

/* What the model expects. */

/* A bit for each upload of that competitor, or of anyone for -1, that is in some run. */
static uint64_t uploads_played(const model *m, int by) {
    uint64_t uploads = 0;
    for (const model_run *run = m->runs; run < m->runs + m->run_count; run++) {
        for (const author *who = run->entrants; who < run->entrants + run->count; who++) {
            uploads |= (uint64_t)(by < 0 || who->competitor == by) << who->upload;
        }
    }
    return uploads;
}

static json_t *row_of_entrant(const model *m, json_t *sheet, const author *who) {
    for (size_t i = 0; i < json_array_size(sheet); i++) {
        json_t *row = json_array_get(sheet, i);
        const char *id = json_string_value(json_at(row, "student_id"));
        const char *name = string_at(row, "strategy");
        bool has_id = id && *id;
        if (is_student(who) ? has_id && strcmp(id, typed(m, who)) == 0
                            : !has_id && strstr(typed(m, who), name)) {
            return row;
        }
    }
    cr_assert_fail("%s has no row, after:%s", typed(m, who), m->log);
    return NULL;
}

static bool is_same(const char *known, const char *seen) {
    return known && strcmp(known, seen) == 0;
}

/* Each is what this competitor had before, and what no other has. */
static void check_names(model *m, const author *who, const char *pseudonym, const char *feedback) {
    competitor *known = &m->competitors[who->competitor];
    if (!known->pseudonym) {
        *known = (competitor){known->typed, pseudonym, feedback};
    }
    for (const competitor *each = m->competitors; each < m->competitors + m->competitor_count;
         each++) {
        CHECK(m, (each == known) == is_same(each->pseudonym, pseudonym));
        CHECK(m, (each == known) == is_same(each->feedback, feedback));
    }
}

static void check_run(model *m, const model_run *run) {
    const char *notes = text_of("notes-%d-%lld", count_of(m->log, "\n"), run->id);
    json_t *sheet = DESC_JSON("grade", text_of("%lld", run->id), "--feedback", notes);
    CHECK(m, (int)json_array_size(sheet) == run->count);
    CHECK(m, count_of(RUN("ls", notes).out, "\n") == run->count);
    for (const author *who = run->entrants; who < run->entrants + run->count; who++) {
        const char *pseudonym = string_at(row_of_entrant(m, sheet, who), "pseudonym");
        const char *feedback = SHELL("cd %s && grep -l %s *", notes, pseudonym).out;
        CHECK(m, count_of(feedback, "\n") == 1);
        check_names(m, who, pseudonym, feedback);
    }
}

static void check_history(const model *m, int of) {
    ran history = DESC("history", m->competitors[of].typed, "--format", "json");
    int versions = history.status == 0 ? (int)json_array_size(json_of(history.out)) : 0;
    CHECK(m, versions == __builtin_popcountll(uploads_played(m, of)));
}

static void check_stored_uploads(const model *m) {
    uint64_t stored = 0;
    const char *marks = SHELL("grep -rhaoP '(?<=<upload )[0-9]+(?=>)' .desc").out;
    for (char *end; *marks; marks = end + 1) {
        stored |= UINT64_C(1) << strtol(marks, &end, 10);
    }
    CHECK(m, stored == uploads_played(m, -1));
}

static void check_all(model *m) {
    for (int i = 0; i < m->run_count; i++) {
        check_run(m, &m->runs[i]);
    }
    for (int i = 0; i < m->competitor_count; i++) {
        check_history(m, i);
    }
    check_stored_uploads(m);
    CHECK(m, (int)json_array_size(DESC_JSON("list", "runs")) == m->run_count);
}

/* What people do. */

static void upload(model *m, author *who) {
    who->upload = m->uploads++;
}

/* A student stays who they are, and a file that is renamed or moved is a new competitor. */
static void rename_author(model *m, author *who) {
    static const char *const names[] = {"twin", "mine", "bfs"};
    who->name = names[pick(m, 3)];
    if (!is_student(who)) {
        who->competitor = m->competitor_count++;
        m->competitors[who->competitor].typed = text_of("at%d/%s.so", who->competitor, who->name);
    }
}

/* Returns what to enter: the file, or the download that holds it. */
static const char *hand_in(model *m, const author *who, int download) {
    const char *folder = text_of("download%d", download);
    const char *path = is_student(who) ? text_of("%s/%s_%s_%d_try%d.so", folder, who->name,
                                                 typed(m, who), who->upload, who->upload)
                                       : typed(m, who);
    perform(m,
            text_of("install -D east.so %s && echo '<upload %d>' >> %s", path, who->upload, path));
    return is_student(who) ? folder : path;
}

/* Some students upload again, and so are in two downloads, which are given in either order. */
static const char *choose_entrants(model *m, model_run *run) {
    const char *operands = "";
    int first = m->downloads, chosen = 1 + pick(m, (1 << AUTHORS) - 1);
    m->downloads += 2;
    for (int i = 0; i < AUTHORS; i++) {
        author *who = &m->authors[i];
        if (!(chosen >> i & 1)) {
            continue;
        }
        operands = text_of("%s %s", operands, hand_in(m, who, first));
        if (is_student(who) && m->uploads < 64 - STEPS && pick(m, 4) == 0) {
            upload(m, who);
            const char *later = hand_in(m, who, first + 1);
            operands =
                pick(m, 2) ? text_of("%s %s", operands, later) : text_of(" %s%s", later, operands);
        }
        run->entrants[run->count++] = *who;
    }
    return operands;
}

static void play(model *m, bool in_shards) {
    model_run *run = &m->runs[m->run_count++];
    *run = (model_run){0};
    const char *operands = choose_entrants(m, run);
    const char *command =
        text_of("desc run%s -g line.grid -j1 --repeats 2 --seed %d --set submissions.layout=canvas",
                operands, m->downloads);
    perform(m, in_shards
                   ? text_of("%s --shard 1/2 && %s --shard 2/2 && desc merge .desc/shard-*.db",
                             command, command)
                   : command);
    run->id = strtoll(sql_value(".desc/results.db", "SELECT max(id) FROM runs"), NULL, 10);
    CHECK(m, run->id > m->last_run_id);
    m->last_run_id = run->id;
    check_run(m, run);
    check_history(m, run->entrants[pick(m, run->count)].competitor);
}

/* A run without entrants goes, and so does a competitor without runs. */
static void drop_what_is_empty(model *m) {
    int kept = 0;
    for (int i = 0; i < m->run_count; i++) {
        if (m->runs[i].count > 0) {
            m->runs[kept++] = m->runs[i];
        }
    }
    m->run_count = kept;
    for (int i = 0; i < m->competitor_count; i++) {
        if (!uploads_played(m, i)) {
            m->competitors[i] = (competitor){.typed = m->competitors[i].typed};
        }
    }
}

static void forget_competitor(model *m, int unwanted) {
    perform(m, text_of("desc forget %s", m->competitors[unwanted].typed));
    for (model_run *run = m->runs; run < m->runs + m->run_count; run++) {
        for (int i = run->count - 1; i >= 0; i--) {
            if (run->entrants[i].competitor == unwanted) {
                run->entrants[i] = run->entrants[--run->count];
            }
        }
    }
}

static void forget(model *m) {
    model_run *run = &m->runs[pick(m, m->run_count)];
    if (pick(m, 3) == 0) {
        perform(m, text_of("desc forget --run %lld", run->id));
        run->count = 0;
    } else {
        forget_competitor(m, run->entrants[pick(m, run->count)].competitor);
    }
    drop_what_is_empty(m);
    check_all(m);
}

static void take_step(model *m) {
    author *who = &m->authors[pick(m, AUTHORS)];
    int roll = pick(m, 10);
    if (roll < 2) {
        upload(m, who);
    } else if (roll < 4) {
        rename_author(m, who);
    } else if (roll < 6 && m->run_count > 0) {
        forget(m);
    } else {
        play(m, roll == 9);
    }
}

static void play_sequence(unsigned short seed) {
    model m = {.random = {seed, seed, seed}, .competitor_count = STUDENTS, .log = ""};
    copy_plugin("east", "east.so");
    line_grid();
    for (int i = 0; i < AUTHORS; i++) {
        m.authors[i].competitor = i;
        if (i < STUDENTS) {
            m.competitors[i].typed = text_of("%d", 501 + i);
        }
        rename_author(&m, &m.authors[i]);
        upload(&m, &m.authors[i]);
    }
    for (int i = 0; i < STEPS; i++) {
        take_step(&m);
    }
    check_all(&m);
}

Test(identity_model, one_random_sequence_agrees_with_the_model) {
    play_sequence(1);
}

Test(identity_model, so_does_another) {
    play_sequence(2);
}
