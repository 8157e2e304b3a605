-- AUTOINCREMENT keeps the id of a row that was forgotten from being given to another. It cannot be
-- added to a table, so each is made anew.
DROP VIEW results;

CREATE TABLE new_grids (
    id     INTEGER PRIMARY KEY AUTOINCREMENT,
    hash   TEXT NOT NULL UNIQUE, -- SHA-256 of cells
    rows   INTEGER NOT NULL,
    cols   INTEGER NOT NULL,
    spam   INTEGER NOT NULL,
    cells  TEXT NOT NULL,             -- as in a grid file, without comments
    secret INTEGER NOT NULL DEFAULT 0 -- 1 once any file has marked it
);
INSERT INTO new_grids SELECT * FROM grids;
DROP TABLE grids;
ALTER TABLE new_grids RENAME TO grids;

CREATE TABLE new_setups (
    id            INTEGER PRIMARY KEY AUTOINCREMENT,
    plugin        TEXT NOT NULL REFERENCES plugins,
    params        TEXT NOT NULL, -- every parameter, as in depth=3:width=0.5
    rules         TEXT NOT NULL, -- JSON
    limits        TEXT NOT NULL, -- JSON
    rules_version INTEGER NOT NULL,
    UNIQUE (plugin, params, rules, limits, rules_version)
);
INSERT INTO new_setups SELECT * FROM setups;
DROP TABLE setups;
ALTER TABLE new_setups RENAME TO setups;

CREATE TABLE new_matches (
    id             INTEGER PRIMARY KEY AUTOINCREMENT,
    setup          INTEGER NOT NULL REFERENCES setups,
    grid           INTEGER NOT NULL REFERENCES grids,
    repeat         INTEGER NOT NULL, -- implied by the seed; it keeps the index in the order of play
    seed           INTEGER NOT NULL, -- the match's own 64 bits, as a signed number
    reusable       INTEGER NOT NULL, -- 0 where the machine may be to blame
    outcome        TEXT NOT NULL,
    score          INTEGER NOT NULL,
    crunched       INTEGER NOT NULL,
    leftover       INTEGER NOT NULL,
    steps          INTEGER NOT NULL,
    cpu_us         INTEGER NOT NULL,
    detail         TEXT NOT NULL,
    warning        TEXT NOT NULL,
    refused_move   TEXT NOT NULL, -- a letter, or empty
    moves          TEXT NOT NULL,
    commentary     BLOB NOT NULL, -- notes and marks, packed
    output         BLOB NOT NULL, -- what the plugin printed
    data           TEXT,          -- JSON: the [DATA] figures; NULL if none
    public_detail  TEXT,          -- in the arena's words alone; or NULL
    public_warning TEXT           -- the same
);
INSERT INTO new_matches SELECT * FROM matches;
DROP TABLE matches;
ALTER TABLE new_matches RENAME TO matches;
CREATE INDEX matches_by_key ON matches (setup, grid, repeat, seed, reusable);

CREATE TABLE new_runs (
    id         INTEGER PRIMARY KEY AUTOINCREMENT,
    command    TEXT NOT NULL,    -- run, compare, tune, merge or play
    started    TEXT NOT NULL,    -- UTC
    recency    INTEGER NOT NULL, -- the highest is the latest; a merge raises it
    tournament TEXT NOT NULL,    -- SHA-256 of the entrants, grids and settings
    settings   TEXT NOT NULL,    -- JSON
    shard      INTEGER NOT NULL, -- from 1; 0 after a merge
    shards     INTEGER NOT NULL,
    tag        TEXT,
    max_grids  INTEGER,          -- the cap of --until-clear; NULL in other runs
    scale      TEXT,             -- [grading] scale, an item to a line; or NULL
    version    TEXT NOT NULL,    -- of desc
    compiler   TEXT              -- as it names itself; NULL before 0.2.0
);
INSERT INTO new_runs SELECT *, '0.1.0', NULL FROM runs;
DROP TABLE runs;
ALTER TABLE new_runs RENAME TO runs;

-- A `desc forget` whose rows are gone, though the file has not been rewritten yet.
CREATE TABLE unfinished_forgets (
    request TEXT NOT NULL -- SHA-256 of the secret and of what was asked
);
