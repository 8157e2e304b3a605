/* Replays for the tests of what shows them. */
#pragma once

/* Writes yard.grid into the scratch folder, and two matches on it: mine.json clears it in five
 * moves, and bad.json ends in an illegal move and has control codes in all of its texts. */
void write_replays(void);
