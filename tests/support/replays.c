#include "tests/support/replays.h"

#include "tests/arena/views/terminal/matches.h"
#include "tests/support/files.h"

void write_replays(void) {
    const char *yard = "'grid_name': 'yard', 'grid': ['...*.', '.#...', '....*']";
    replay_file("mine.json", text_of("'strategy': 'mine', %s, 'moves': 'EEESS', 'notes': ["
                                     "{'step': 0, 'text': 'east first'},"
                                     "{'step': 3, 'text': 'then south'}]",
                                     yard));
    replay_file("bad.json", text_of("'strategy': 'x\\u001b]0;name\\u0007', %s, 'moves': 'EE',"
                                    "'outcome': 'illegal', 'refused_move': 'N',"
                                    "'detail': 'fell off\\u001b[5m',"
                                    "'notes': [{'step': 1, 'text': '\\u001b[2J\\u009b\\n日本'}]",
                                    yard));
    scratch_file("yard.grid", "...*.\n.#...\n....*\n");
}
