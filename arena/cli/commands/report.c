#include "arena/views/report/report.h"

#include <inttypes.h>

#include "arena/base/console.h"
#include "arena/base/output_file.h"
#include "arena/base/safe_text.h"
#include "arena/cli/commands/commands.h"
#include "arena/cli/flags/contest_flags.h"
#include "arena/cli/flags/output.h"
#include "arena/store/redact.h"
#include "arena/store/run_names.h"
#include "arena/views/web/page.h"

static const flag output_flag = {.name = "output",
                                 .letter = 'o',
                                 .value = "FILE",
                                 .help = "write to this file: a web page if it ends in .html",
                                 .writes = 1 << FILE_TEXT | WRITES_TABLES | 1 << FILE_PAGE};
static const flag standings_only_flag = {
    .name = "standings-only", .help = "leave out grids and replays, to keep a suite secret"};
static const flag anonymous_flag = {.name = "anonymous",
                                    .help = "show pseudonyms, and nothing that an entrant wrote"};
static const flag reveal_grids_flag = {
    .name = "reveal-grids", .help = "let a page or an anonymous report show grids marked secret"};

/* A hint is a command for this machine. Where it may be published, it shows no absolute path. */
static bool allows_hints(const arguments *given, bool may_be_published) {
    return !flag_given(given, &standings_only_flag) && !flag_given(given, &anonymous_flag) &&
           !(may_be_published && flag_database(given)[0] == '/');
}

static bool choose_style(const arguments *given, report_style *style, output *to,
                         desc_error *error) {
    if (!report_style_from_flags(given, style, error)) {
        return false;
    }
    if (!output_resolve(given, &output_flag, (file_kind)style->format, to, error) ||
        !output_check_format(given, &output_flag, to, error)) {
        return false;
    }
    if (to->kind == FILE_PAGE) {
        output_warn_unused(given, &by_grid_flag, "a page has its own view of the grids");
        output_warn_unused(given, &moves_flag, "a page has replays in their place");
    } else {
        style->format = (output_format)to->kind;
    }
    style->may_be_published = to->path || !console_is_terminal(stdout);
    style->without_hints = !allows_hints(given, style->may_be_published);
    style->standings_only = flag_given(given, &standings_only_flag);
    style->anonymous = flag_given(given, &anonymous_flag);
    if (style->standings_only && flag_given(given, &reveal_grids_flag)) {
        return desc_fail(error, "--standings-only hides the grids that --reveal-grids would show; "
                                "give only one of them");
    }
    return !style->standings_only || !(style->by_grid || style->group_by || style->with_moves) ||
           desc_fail(error,
                     "--standings-only leaves out what --by-grid, --group-by and --moves ask for");
}

/* A page and an anonymous report are made to be published. */
static bool check_secrecy(const arguments *given, const output *to, store *db, int64_t run,
                          desc_error *error) {
    bool is_for_publishing = to->kind == FILE_PAGE || flag_given(given, &anonymous_flag);
    if (!is_for_publishing || flag_given(given, &standings_only_flag) ||
        flag_given(given, &reveal_grids_flag)) {
        return true;
    }
    int64_t count;
    return store_count_secret_grids(db, run, &count, error) &&
           (count == 0 ||
            desc_fail(error,
                      "run %" PRId64 " has %" PRId64 " grid%s marked secret, which %s would give "
                      "away; add --standings-only to leave the grids out, or --reveal-grids to "
                      "publish them",
                      run, count, plural(count),
                      to->kind == FILE_PAGE ? "a page" : "an anonymous report"));
}

static bool write_report(const output *to, store *db, const results *all, const report_style *style,
                         const anchor_list *anchors, desc_error *error) {
    page_style page = {style->standings_only, style->anonymous, style->group_by, *anchors};
    output_file file;
    if (!output_open(&file, to->path ? to->path : "-", error)) {
        return false;
    }
    bool ok = to->kind == FILE_PAGE ? page_write_report(file.stream, db, all, &page, error)
                                    : report_print(file.stream, db, all, style, error);
    if (!ok) {
        output_discard(&file);
    }
    return ok && output_commit(&file, error);
}

static exit_status report(const arguments *given, desc_error *error) {
    output to;
    report_style style;
    results all = {0};
    int64_t run = 0;
    anchor_list anchors = {0}; /* under pseudonyms, they would tell who is who */
    redaction hidden = {.anonymous = flag_given(given, &anonymous_flag),
                        .secret_grids = flag_given(given, &standings_only_flag)};
    store *db = choose_style(given, &style, &to, error)
                    ? store_open(flag_database(given), STORE_READ, error)
                    : NULL;
    bool ok =
        db &&
        run_resolve_aloud(db, given->operand_count ? given->operands[0] : NULL, &run, error) &&
        check_secrecy(given, &to, db, run, error) &&
        (to.kind != FILE_PAGE || hidden.anonymous ||
         curve_list_anchors(db, run, &anchors, error)) &&
        store_redact(db, run, hidden, error) && results_load(db, run, &all, error) &&
        write_report(&to, db, &all, &style, &anchors, error);
    if (ok && to.kind == FILE_PAGE) {
        console_note("Wrote %s; open it in a browser.", to.path);
    }
    results_free(&all);
    store_close(db);
    return status_of(ok);
}

const command report_command = {
    .name = "report",
    .operands = "[RUN]",
    .summary = "show a stored tournament, as text, data or a web page",
    .description =
        "Reads a tournament back from the results database; the plugins and grid files "
        "need not be there. RUN is a number or a tag from `desc list runs`, and the latest "
        "tournament by default.",
    .examples = "desc report --by-grid\n"
                "desc report --group-by family\n"
                "desc report -o report.html\n"
                "desc report final --standings-only --anonymous -o standings.html\n",
    .max_operands = 1,
    .flags = FLAGS(&output_flag, &format_flag, &by_grid_flag, &group_by_flag, &moves_flag,
                   &standings_only_flag, &anonymous_flag, &reveal_grids_flag, &db_flag),
    .run = report,
};
