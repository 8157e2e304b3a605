/* Version 1 of the plugin interface, in numbers. Plugins that are already built depend on each, so
 * a line here may be added but never changed. A failure is a compile error. */
#include <assert.h>
#include <stddef.h>

#include <desc/path.h>
#include <desc/random.h>
#include <desc/strategy.h>

static_assert(DESC_ABI_VERSION == 1, "version");
static_assert(DESC_FREE == 0 && DESC_SPAM == 1 && DESC_WALL == 2 && DESC_BODY == 3, "cells");
static_assert(DESC_NORTH == 0 && DESC_EAST == 1 && DESC_SOUTH == 2 && DESC_WEST == 3, "directions");
static_assert(DESC_HEAD_A == 0 && DESC_HEAD_B == 1, "heads");
static_assert(DESC_MARK_TARGET == 0 && DESC_MARK_PATH == 1, "marks");
static_assert(DESC_MARK_SEEN == 2 && DESC_MARK_AVOID == 3, "marks");
static_assert(DESC_PARAM_INTEGER == 1, "parameter flags");
static_assert(DESC_STOP == -1 && DESC_MOVE_COUNT == 8 && sizeof(desc_move) == 4, "moves");
static_assert(DESC_FROM_A == 0x0F && DESC_FROM_B == 0xF0 && DESC_FROM_BOTH == 0xFF, "search heads");
static_assert(DESC_THROUGH_TAIL == 0x100 && DESC_COUNT_SWITCH == 0x200, "search options");
static_assert(sizeof(desc_pos) == 8 && sizeof(desc_random) == 8, "structs that cannot grow");

#define FIELD(type, field, offset, bytes)                                                          \
    static_assert(offsetof(type, field) == (offset) && sizeof(((type *)0)->field) == (bytes),      \
                  #type "." #field)
#define POINTER(type, field, offset)                                                               \
    static_assert(offsetof(type, field) == (offset), #type "." #field)

FIELD(desc_pos, row, 0, 4);
FIELD(desc_pos, col, 4, 4);

FIELD(desc_rules, size, 0, 4);
FIELD(desc_rules, spam_points, 4, 4);
FIELD(desc_rules, leftover_points, 8, 4);
FIELD(desc_rules, step_points, 12, 4);
FIELD(desc_rules, switch_points, 16, 4);
FIELD(desc_rules, follow_tail, 20, 4);
FIELD(desc_rules, max_steps, 24, 8);

#if UINTPTR_MAX == UINT64_MAX
FIELD(desc_view, size, 0, 4);
FIELD(desc_view, rows, 4, 4);
FIELD(desc_view, cols, 8, 4);
FIELD(desc_view, stride, 12, 4);
POINTER(desc_view, cells, 16);
POINTER(desc_view, body, 24);
FIELD(desc_view, length, 32, 4);
FIELD(desc_view, spam_left, 36, 4);
FIELD(desc_view, last_head, 40, 4);
FIELD(desc_view, legal_moves, 44, 4);
FIELD(desc_view, steps, 48, 8);
FIELD(desc_view, score, 56, 8);
POINTER(desc_view, rules, 64);
POINTER(desc_view, params, 72);
FIELD(desc_view, seed, 80, 8);
FIELD(desc_view, cpu_limit_us, 88, 8);
FIELD(desc_view, memory_limit_bytes, 96, 8);
POINTER(desc_view, note, 104);
POINTER(desc_view, mark, 112);
POINTER(desc_view, clear_marks, 120);
POINTER(desc_view, cpu_left_us, 128);
POINTER(desc_view, host, 136);

FIELD(desc_param, size, 0, 4);
FIELD(desc_param, flags, 4, 4);
POINTER(desc_param, name, 8);
POINTER(desc_param, help, 16);
FIELD(desc_param, fallback, 24, 8);
FIELD(desc_param, min, 32, 8);
FIELD(desc_param, max, 40, 8);

FIELD(desc_strategy, abi_version, 0, 4);
FIELD(desc_strategy, size, 4, 4);
POINTER(desc_strategy, move, 8);
POINTER(desc_strategy, start, 16);
POINTER(desc_strategy, finish, 24);
POINTER(desc_strategy, summary, 32);
POINTER(desc_strategy, params, 40);
FIELD(desc_strategy, param_count, 48, 4);
FIELD(desc_strategy, reserved, 52, 4);
#endif
