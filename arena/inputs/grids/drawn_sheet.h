/* A grid that was drawn in a spreadsheet: a cell for each cell, and an empty one is free.
 *
 * Cells are parted by commas, semicolons or tabs. A short row ends in free cells. In a file that
 * has short rows, an empty line is a free row; in any other it could be either, and is an error.
 * Empty lines at the end are ignored, and a row whose first cell starts with `;` is a comment. */
#pragma once

#include "core/formats/text.h"

/* By its ending. */
bool sheet_is_named(const char *path);

/* Whether a file that is so named holds a drawing, even a faulty one, rather than a table of data.
 */
bool sheet_is_drawing(const char *path);

/* Reads a grid file's text. That of a spreadsheet is turned into the same format, with a line for
 * each of its rows. Free `text` even after a failure. */
bool grid_text_read(const char *path, desc_text *text, desc_error *error);
