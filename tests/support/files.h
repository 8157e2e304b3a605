/* Where things are, and files for a test to work on. Tests start in the project's top folder.
 * Every string returned here lasts until the test ends, and is not the caller's to free. */
#pragma once

#include <stddef.h>

#include "core/base/error.h"

/* Like printf, into a string. */
const char *text_of(const char *format, ...) DESC_PRINTF(1, 2);

/* Returns `memory`, which with all that it points to lasts until the test ends, and is no leak. */
void *until_test_ends(void *memory);

/* Absolute paths: in the checkout, in the build folder, and in this test's own scratch folder,
 * which is made on first use and removed when the test ends. */
const char *source_path(const char *relative);
const char *build_path(const char *relative);
const char *scratch_path(const char *relative);

/* A file of the outside data sets, which are not part of the project. They are looked for in
 * $DESC_TEST_DATA, or else in ../shared/data; without them the test is skipped, saying so. */
const char *outside_path(const char *relative);

/* Writes a file in the scratch folder, making the folders above it, and returns its path. */
const char *scratch_file(const char *relative, const char *text);
const char *scratch_bytes(const char *relative, const void *bytes, size_t size);

const char *file_text(const char *path);
bool file_exists(const char *path);
