-- Version 1 of the results database. docs/database.md explains it.

CREATE TABLE plugins (
    hash  TEXT PRIMARY KEY, -- SHA-256 of a .so file, or of all that went into a compiled entrant
    image BLOB NOT NULL     -- the shared object that played
);

CREATE TABLE grids (
    id    INTEGER PRIMARY KEY,
    hash  TEXT NOT NULL UNIQUE, -- SHA-256 of cells
    rows  INTEGER NOT NULL,
    cols  INTEGER NOT NULL,
    spam  INTEGER NOT NULL,
    cells TEXT NOT NULL         -- as in a grid file, without comments
);

-- All that decides a match, but for its grid and seed.
CREATE TABLE setups (
    id            INTEGER PRIMARY KEY,
    plugin        TEXT NOT NULL REFERENCES plugins,
    params        TEXT NOT NULL, -- every parameter, as in depth=3:width=0.5
    rules         TEXT NOT NULL, -- JSON
    limits        TEXT NOT NULL, -- JSON
    rules_version INTEGER NOT NULL,
    UNIQUE (plugin, params, rules, limits, rules_version)
);

CREATE TABLE matches (
    id           INTEGER PRIMARY KEY,
    setup        INTEGER NOT NULL REFERENCES setups,
    grid         INTEGER NOT NULL REFERENCES grids,
    repeat       INTEGER NOT NULL, -- implied by the seed; it keeps the index in the order of play
    seed         INTEGER NOT NULL, -- the match's own 64 bits, as a signed number
    reusable     INTEGER NOT NULL, -- 0 where the machine may be to blame
    outcome      TEXT NOT NULL,
    score        INTEGER NOT NULL,
    crunched     INTEGER NOT NULL,
    leftover     INTEGER NOT NULL,
    steps        INTEGER NOT NULL,
    cpu_us       INTEGER NOT NULL,
    detail       TEXT NOT NULL,
    warning      TEXT NOT NULL,
    refused_move TEXT NOT NULL,    -- a letter, or empty
    moves        TEXT NOT NULL,
    commentary   BLOB NOT NULL,    -- notes and marks, packed
    output       BLOB NOT NULL     -- what the plugin printed
);
CREATE INDEX reusable_matches ON matches (setup, grid, repeat, seed) WHERE reusable;

CREATE TABLE bounds (
    grid    INTEGER NOT NULL REFERENCES grids,
    rules   TEXT NOT NULL,
    version INTEGER NOT NULL, -- of the code that found it
    bound   INTEGER NOT NULL,
    PRIMARY KEY (grid, rules, version)
) WITHOUT ROWID;

CREATE TABLE runs (
    id         INTEGER PRIMARY KEY,
    command    TEXT NOT NULL,    -- run, compare, merge or play
    started    TEXT NOT NULL,    -- UTC
    recency    INTEGER NOT NULL, -- the highest is the latest; a merge raises it
    tournament TEXT NOT NULL,    -- SHA-256 of the entrants, grids and settings
    settings   TEXT NOT NULL,    -- JSON
    shard      INTEGER NOT NULL, -- from 1; 0 after a merge
    shards     INTEGER NOT NULL
);

CREATE TABLE run_entrants (
    run       INTEGER NOT NULL REFERENCES runs,
    position  INTEGER NOT NULL,          -- from 0; the rejected come last
    name      TEXT NOT NULL,
    path      TEXT,                      -- as it was given; NULL if it was not
    setup     INTEGER REFERENCES setups, -- NULL if rejected
    rejection TEXT,
    PRIMARY KEY (run, position)
) WITHOUT ROWID;

CREATE TABLE run_grids (
    run      INTEGER NOT NULL REFERENCES runs,
    position INTEGER NOT NULL,
    name     TEXT NOT NULL,
    path     TEXT,
    grid     INTEGER NOT NULL REFERENCES grids,
    bound    INTEGER, -- NULL if the grid is too large for one
    PRIMARY KEY (run, position)
) WITHOUT ROWID;

CREATE TABLE run_matches (
    run     INTEGER NOT NULL REFERENCES runs,
    entrant INTEGER NOT NULL, -- a position in run_entrants
    grid    INTEGER NOT NULL, -- a position in run_grids
    repeat  INTEGER NOT NULL,
    match   INTEGER NOT NULL REFERENCES matches,
    reused  INTEGER NOT NULL,
    PRIMARY KEY (run, entrant, grid, repeat)
) WITHOUT ROWID;

-- For people: a row for each match of each run, with names.
CREATE VIEW results AS
SELECT r.run, e.name AS strategy, g.name AS grid, r.repeat, m.outcome, m.score, m.crunched,
       m.leftover, m.steps, m.cpu_us, m.detail, m.moves, g.bound, r.reused
FROM run_matches r
JOIN run_entrants e ON e.run = r.run AND e.position = r.entrant
JOIN run_grids g ON g.run = r.run AND g.position = r.grid
JOIN matches m ON m.id = r.match;
