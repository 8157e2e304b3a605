#include "arena/compile/interpreter.h"

#include <pthread.h>
#include <stdio.h>
#include <string.h>

#include <desc-private/interpreter.h>

#include "arena/base/embed.h"
#include "arena/base/path.h"
#include "arena/compile/cache.h"
#include "arena/match/match.h"
#include "arena/match/pool.h"

EMBED_TEXT(outline_script, "arena/compile/outline.py");

static digest host_identity;

static void identify_host(void) {
    char *path = installed_path(PYTHON_HOST);
    desc_bytes host;
    desc_error ignored;
    if (desc_file_read(path, 128 * DESC_MIB, &host, &ignored)) {
        host_identity = digest_of(host.data, host.size);
        free(host.data);
    }
    free(path);
}

const char *interpreter_identity(void) {
    static pthread_once_t once = PTHREAD_ONCE_INIT;
    pthread_once(&once, identify_host);
    return host_identity.hex;
}

/* ---- The worker ---- */

static pthread_mutex_t lock = PTHREAD_MUTEX_INITIALIZER; /* guards these three */
static match_limits limits = {.cpu_us = 10LL * US_PER_SECOND, .memory_bytes = 2048 * DESC_MIB};
static sandbox box;
static pool *worker;

void interpreter_confine(sandbox_mode mode) {
    pthread_mutex_lock(&lock);
    limits.sandbox = mode;
    pthread_mutex_unlock(&lock);
}

void interpreter_dismiss(void) {
    pthread_mutex_lock(&lock);
    pool_free(worker);
    worker = NULL;
    sandbox_free(&box);
    pthread_mutex_unlock(&lock);
}

typedef struct question {
    plugin_image entrant;
    plugin_description *answer;
    rejection rejected;
} question;

static bool describe(void *context, size_t index, worker_link *link, desc_error *error) {
    (void)index;
    question *asked = context;
    return match_describe(link, &asked->entrant, &limits, asked->answer, &asked->rejected, error);
}

/* NULL, with `*why` set, if the entrant does not load. The caller frees both. */
static plugin_description *ask(const desc_bytes *packed, char **why) {
    question asked = {.entrant = {*packed, digest_of(packed->data, packed->size)},
                      .answer = allocate(1, sizeof *asked.answer)};
    desc_error error = {"this desc was built without Python"};
    bool ok = *interpreter_identity();
    pthread_mutex_lock(&lock);
    if (ok && !worker) {
        sandbox_free(&box);
        ok = sandbox_prepare(&box, limits.sandbox, &error);
        worker = ok ? pool_create(&box, 1) : NULL;
    }
    ok = ok && pool_run(worker, &(pool_work){1, &asked, describe, NULL}, &error);
    pthread_mutex_unlock(&lock);
    *why = ok ? asked.rejected.text : string_copy(error.message);
    if (*why) {
        free(asked.answer);
    }
    return *why ? NULL : asked.answer;
}

char *interpreter_summarise(const desc_bytes *packed, char **why) {
    plugin_description *answer = ask(packed, why);
    char *summary = answer ? string_copy(answer->summary) : NULL;
    free(answer);
    return summary;
}

/* ---- Outlines ---- */

static desc_bytes pack_question(const desc_bytes *source) {
    static const char start[] = DESC_SOURCES_MAGIC "\0\0\0\0outline.py";
    desc_bytes packed = {0};
    FILE *image = must(open_memstream(&packed.data, &packed.size));
    fwrite(start, 1, sizeof start, image);
    fprintf(image, "%sanswer('", outline_script);
    for (size_t i = 0; i < source->size; i++) {
        fprintf(image, "%02x", (unsigned char)source->data[i]);
    }
    fprintf(image, "')%c%c", 0, 0);
    if (fclose(image) != 0) {
        out_of_memory();
    }
    return packed;
}

/* The words that outline.py gives, or NULL. */
static char *ask_for_outline(const desc_bytes *source) {
    desc_bytes packed = pack_question(source);
    char *why, *words = NULL;
    plugin_description *answer = ask(&packed, &why);
    if (answer) {
        char *end = words = allocate(sizeof *answer, 1);
        for (uint32_t i = 0; i < answer->param_count; i++) {
            for (const char *at = answer->params[i].help; at[0] && at[1]; at += 2) {
                *end++ = (char)strtol((const char[]){at[0], at[1], '\0'}, NULL, 16);
            }
        }
    }
    free(answer);
    free(why);
    free(packed.data);
    return words;
}

static outline read_outline(char *words) {
    string_list signs = {0};
    outline found = {0};
    for (char *word; (word = strsep(&words, " "));) {
        if (*word) {
            string_list_add(*word == '+' ? &signs : &found.imports, string_copy(word));
        }
    }
    bool is_bound = string_list_has(&signs, "+imports") || string_list_has(&signs, "+assigns");
    found.move = string_list_has(&signs, "+defines") ? MOVE_DEFINED
                 : is_bound                          ? MOVE_BOUND
                 : string_list_has(&signs, "+star")  ? MOVE_BY_STAR
                                                     : MOVE_ABSENT;
    found.is_broken = string_list_has(&signs, "+broken");
    found.is_driver = string_list_has(&signs, "+driver");
    found.alters = string_list_has(&signs, "+alters");
    found.extends_path = string_list_has(&signs, "+path");
    string_list_free(&signs);
    return found;
}

outline interpreter_outline(const desc_bytes *source) {
    const digest parts[] = {digest_of_text(interpreter_identity()), digest_of_text(outline_script),
                            digest_of(source->data, source->size)};
    digest key = digest_of(parts, sizeof parts);
    job_result answer = {0};
    if (!cache_load(&key, &answer)) {
        answer.said.data = ask_for_outline(source);
        if (answer.said.data) {
            cache_store(&key, &answer);
        }
    }
    outline found = read_outline(answer.said.data ? answer.said.data : (char[]){"+defines *"});
    job_result_free(&answer);
    return found;
}

outline interpreter_outline_file(const char *path) {
    desc_bytes source = {0};
    desc_error ignored;
    bool is_read = path_is_plain_file(path) && source_read(path, path, &source, &ignored);
    outline found = is_read ? interpreter_outline(&source) : (outline){0};
    free(source.data);
    return found;
}

void outline_free(outline *found) {
    string_list_free(&found->imports);
}
