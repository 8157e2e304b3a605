/* What each source of a submission is. A unit is compiled alone, and its object file tells. */
#pragma once

#include "arena/inputs/submissions/inventory.h"

/* Surveys the sources that have not been. False means that the arena failed. */
bool survey(inventory *all, sandbox_mode sandbox, desc_error *error);

/* Whether a file that is entered by itself is a strategy, or is too broken to tell. */
bool survey_file(const char *path, sandbox_mode sandbox, bool *may_be_strategy, desc_error *error);

/* As in test.c, test_mine.py or MineTests.cpp. */
bool name_is_of_test(const char *path);

/* Tests for item sets. The context of the last three is unused. */
bool item_is_reached_from(const item *each, const void *set);
bool item_has_main(const item *each, const void *unused);
bool item_is_in_tests(const item *each, const void *unused);
bool item_is_in_build(const item *each, const void *unused);
