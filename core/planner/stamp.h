/* Bytes by which the arena knows a plugin that holds any part of the planner. The Makefile includes
 * this in each source of this folder, and neither `strip` nor --gc-sections removes them. */
#pragma once

#define DESC_PLANNER_STAMP                                                                         \
    "\x7f"                                                                                         \
    "desc planner\xd5\x1e\x93\x0b"

#ifdef DESC_IN_PLANNER
__attribute__((used, retain)) static const char desc_planner_stamp[] = DESC_PLANNER_STAMP;
#endif
