/* Sweeps dense regions line by line, as one mows a lawn, so that its body lies behind it and never
 * between it and the spam. A sweep goes round walls, turns where both its line and the next run
 * out of spam, and ends at an empty line. Where no sweep is worth making, it skips on to the
 * nearest spam. */
#include <stdlib.h>

#include <desc/plan.h>

enum { GAP, DENSITY, PARAM_COUNT };

static const desc_param params[PARAM_COUNT] = {
    [GAP] = {sizeof(desc_param), DESC_PARAM_INTEGER, "gap",
             "the longest empty stretch that a sweep crosses", .fallback = 6, .min = 0, .max = 100},
    [DENSITY] = {sizeof(desc_param), 0, "density",
                 "the least spam for each step that makes a sweep worth while", .fallback = 0.3,
                 .min = 0, .max = 1},
};

enum {
    POCKET = 8,        /* a sweep does not enter a space of fewer cells */
    OPEN_SPACE = 100,  /* the room that it tries to keep between sweeps */
    DETOUR = 6,        /* extra steps that getting round a wall may take */
    LEAST_SWEPT = 6,   /* fewer spam than this are no region */
    TRIAL_STEPS = 2000 /* a sweep is judged by so many of its first steps */
};

typedef struct sweep {
    int32_t head;
    int32_t along;  /* the direction of the present line */
    int32_t across; /* where the next line lies */
    desc_pos at;    /* how far along the line it has looked */
    bool on_trial;  /* it will be taken back, so it is kept short and not announced */
} sweep;

static bool is_on_grid(const desc_view *view, desc_pos cell) {
    return cell.row >= 0 && cell.row < view->rows && cell.col >= 0 && cell.col < view->cols;
}

/* Takes the head to a cell, unless that is a long way round or leaves it in a pocket. */
static bool walk_to(desc_plan *plan, int32_t head, desc_pos cell) {
    const desc_view *view = desc_plan_view(plan);
    desc_paths *paths = desc_plan_paths(plan);
    desc_pos from = desc_head(view, head);
    int32_t direct = abs(cell.row - from.row) + abs(cell.col - from.col);
    int64_t before = view->steps;
    desc_paths_start(paths, view, desc_from_head(head));
    if (!desc_paths_reach(paths, cell, direct + DETOUR) || !desc_plan_follow(plan, cell)) {
        return false;
    }
    int32_t room = desc_paths_room(paths, view, desc_from_head(head), POCKET);
    if (room < POCKET && room < view->spam_left) {
        desc_plan_rewind(plan, before);
        return false;
    }
    return true;
}

/* A line goes as far as the next one has spam, so that the next one can start at its own end. */
static bool is_worth_visiting(const desc_view *view, const sweep *way, desc_pos cell) {
    return desc_cell(view, cell) == DESC_SPAM ||
           (desc_cell(view, cell) == DESC_FREE &&
            desc_cell(view, desc_neighbor(cell, way->across)) == DESC_SPAM);
}

static void announce_line(desc_plan *plan, const sweep *way) {
    static const char *const names[] = {"north", "east", "south", "west"};
    bool is_row = way->along == DESC_EAST || way->along == DESC_WEST;
    desc_plan_note(plan, "sweeping %s %d to the %s", is_row ? "row" : "column",
                   is_row ? way->at.row : way->at.col, names[way->along]);
}

/* Sweeps to the end of the line, and tells whether it crunched anything. */
static bool sweep_line(desc_plan *plan, sweep *way) {
    const desc_view *view = desc_plan_view(plan);
    int32_t spam_before = view->spam_left;
    int64_t first_step = view->steps;
    int32_t gap = 0;
    desc_plan_spend(plan, (int64_t)view->params[GAP]);
    for (desc_pos cell = way->at; is_on_grid(view, cell) && gap <= view->params[GAP];
         cell = desc_neighbor(cell, way->along)) {
        gap++;
        if (!is_worth_visiting(view, way, cell)) {
            continue;
        }
        if (view->steps == first_step && !way->on_trial) {
            announce_line(plan, way);
        }
        if (walk_to(plan, way->head, cell)) {
            way->at = cell;
            gap = 0;
        }
    }
    return view->spam_left < spam_before;
}

/* Returns how many lines it swept. */
static int32_t sweep_region(desc_plan *plan, sweep way) {
    const desc_view *view = desc_plan_view(plan);
    int64_t last_step = way.on_trial ? view->steps + TRIAL_STEPS : INT64_MAX;
    int32_t line = 0;
    for (; view->steps < last_step && is_on_grid(view, way.at); line++) {
        if (!sweep_line(plan, &way) && line > 0) {
            break;
        }
        way.at = desc_neighbor(way.at, way.across);
        way.along = (way.along + 2) % 4;
    }
    return line;
}

/* A sweep's merit is what it gains, and of equals the one with the fewer turns is better. It is 0
 * or less if the sweep loses points or its region is not dense. */
static int64_t try_sweep(desc_plan *plan, sweep way) {
    const desc_view *view = desc_plan_view(plan);
    desc_view before = *view;
    way.on_trial = true;
    int32_t lines = sweep_region(plan, way);
    int32_t swept = before.spam_left - view->spam_left;
    bool dense = swept >= LEAST_SWEPT &&
                 swept >= view->params[DENSITY] * (double)(view->steps - before.steps);
    int64_t gain = view->score - before.score;
    desc_plan_rewind(plan, before.steps);
    return dense ? gain * TRIAL_STEPS - lines : 0;
}

/* Makes the best sweep that starts from a head: by rows or by columns, to either side. */
static bool sweep_from_here(desc_plan *plan) {
    const desc_view *view = desc_plan_view(plan);
    sweep best = {0};
    int64_t best_merit = 0;
    for (desc_move first = 0; first < DESC_MOVE_COUNT; first++) {
        for (int32_t turn = 1; turn <= 3; turn += 2) {
            sweep way = {.head = desc_move_head(first),
                         .along = desc_move_direction(first),
                         .across = (first + turn) % 4,
                         .at = desc_head(view, desc_move_head(first))};
            int64_t merit = try_sweep(plan, way);
            if (merit > best_merit) {
                best = way;
                best_merit = merit;
            }
        }
    }
    if (best_merit > 0) {
        sweep_region(plan, best);
    }
    return best_merit > 0;
}

static bool skip_to_nearest(desc_plan *plan) {
    return desc_plan_crunch_with_care(plan, DESC_FROM_BOTH | DESC_THROUGH_TAIL | DESC_COUNT_SWITCH,
                                      OPEN_SPACE);
}

static bool advance(desc_plan *plan) {
    return sweep_from_here(plan) || skip_to_nearest(plan);
}

static void *start(const desc_view *view) {
    desc_plan *plan = desc_plan_create(view);
    desc_plan_complete(plan, advance);
    return plan;
}

const desc_strategy desc_plugin = {
    .abi_version = DESC_ABI_VERSION,
    .size = sizeof(desc_strategy),
    .summary = "sweeps dense regions line by line, and skips empty stretches",
    .start = start,
    .move = desc_plan_move,
    .finish = desc_plan_finish,
    .params = params,
    .param_count = PARAM_COUNT,
};
