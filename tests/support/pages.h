/* Reading the manual's pages, for the tests that follow them. */
#pragma once

/* The text of the next fenced block, which begins with the name of its language; NULL at the end.
 */
const char *next_block(const char **page);
