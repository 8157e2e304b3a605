/* Students' submissions, for the tests of grading. */
#pragma once

/* Writes a C strategy in the scratch folder, whose `move` has this body. */
void submit_code(const char *path, const char *body);

/* One that goes east, at most so many steps. */
void submit_walker(const char *path, int steps);
