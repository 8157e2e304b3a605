CREATE TABLE competitors (
    id         INTEGER PRIMARY KEY AUTOINCREMENT,
    kind       TEXT NOT NULL, -- bundled, file, section or student
    name       TEXT NOT NULL,
    location   TEXT,          -- of a file or folder: /PATH, or ./PATH from the folder with .desc
    platform   TEXT,          -- of a student
    student_id TEXT,
    pseudonym  TEXT,          -- NULL for a bundled strategy
    feedback   TEXT UNIQUE COLLATE NOCASE, -- its feedback file's name; NULL likewise
    key        TEXT UNIQUE
        AS (coalesce(location, platform || ':' || student_id || iif(platform = 'moodle', ':' || name, ''),
                     kind || ':' || name))
);

-- Older rows tell who they are by names and locations alone. A `play` could name a stored strategy
-- without an @; in any other run, such a name is that of a section.
CREATE TEMP TABLE old AS
SELECT *, iif(location IS NULL OR NOT instr(location, '/'), NULL, stored_location(location)) AS place,
       NULL AS student, NULL AS own_name, NULL AS author, NULL AS competitor
FROM (SELECT e.*, plugin, command,
             name_part(bare, iif(recalled, 'name', 'head')) AS label,
             iif(recalled, name_part(bare, 'version'), NULL) AS asked,
             name_part(bare, 'params') || substr(name, length(bare) + 1) AS suffix
      FROM (SELECT *, iif(name GLOB '* (2)' AND position = 1 AND name = lag(name) OVER
                          (PARTITION BY run ORDER BY position) || ' (2)',
                          substr(name, 1, length(name) - 4), name) AS bare
            FROM run_entrants) e
      JOIN runs ON runs.id = run LEFT JOIN setups s ON s.id = setup);
CREATE INDEX temp.old_by_location ON old (location);
CREATE INDEX temp.old_by_plugin ON old (plugin);

-- Version 1 kept paths as they were typed. Outside a .desc folder nothing says where those start.
UPDATE old SET place = location
WHERE place GLOB '/*' AND location GLOB './*' AND location NOT GLOB './../*'
  AND place NOT IN (SELECT location FROM old WHERE location NOT NULL);

-- Only Canvas says whether an upload was late. A student's location was DOWNLOAD/NAME[-ID]_ID.
UPDATE old SET student = iif(late IS NULL, 'moodle', 'canvas') || ':' || student_id,
               own_name = replace(location, rtrim(location, replace(location, '/', '')), '')
WHERE student_id NOT NULL;
UPDATE old SET own_name = substr(own_name, 1, length(own_name) - length(student_id) - 1)
WHERE student NOT NULL;
UPDATE old SET own_name = substr(own_name, 1, length(own_name) - length(student_id) - 1)
WHERE own_name LIKE '%-' || student_id AND own_name <> 'anon-' || student_id;
UPDATE old SET student = student || ':' || own_name WHERE student GLOB 'moodle:*';

INSERT OR IGNORE INTO competitors (kind, name, platform, student_id)
SELECT 'student', own_name, substr(student, 1, 6), student_id FROM old
WHERE student NOT NULL ORDER BY run DESC;
UPDATE old SET author = (SELECT key FROM competitors JOIN old o ON o.student = key
                         WHERE o.location = old.location);

-- A folder's name keeps its dots, which shows in the name that it played under.
INSERT OR IGNORE INTO competitors (kind, name, location)
SELECT 'file', iif('/' || place GLOB '*/' || label AND NOT ifnull(files = json_array(label), 0),
                   label, name_of_file(place)), place
FROM old WHERE author IS NULL AND place NOT NULL ORDER BY path IS NULL, instr(label, '/'), run;
UPDATE old SET author = place WHERE author IS NULL;

-- In version 1 a section's location is its name, and NAME@previous has none.
UPDATE old SET author = iif(location IN ('bfs', 'coil', 'planner', 'random', 'raster', 'sighting'),
                            'bundled:', 'section:') || location
WHERE author IS NULL;
UPDATE old SET author = ifnull(
    (SELECT author FROM (SELECT o.author, o.run, old.label IN (o.label, o.path) AS is_named
                         FROM old o WHERE o.plugin = old.plugin AND o.author NOT NULL)
     ORDER BY is_named DESC, run DESC), 'section:' || label)
WHERE author IS NULL;
INSERT OR IGNORE INTO competitors (kind, name)
SELECT substr(author, 1, 7), substr(author, 9) FROM old
WHERE author GLOB 'bundled:*' OR author GLOB 'section:*' ORDER BY run, position;

INSERT OR IGNORE INTO competitors (kind, name)
SELECT 'section', label FROM old
WHERE path IS NULL AND asked IS NULL AND (NOT recalled OR command <> 'play')
  AND label <> (SELECT name FROM competitors WHERE key = author) ORDER BY run, position;
UPDATE old SET competitor = ifnull(
    (SELECT key FROM competitors WHERE key = 'section:' || label AND path IS NULL
       AND label <> (SELECT name FROM competitors WHERE key = author)), author);

-- A pseudonym was a hash of the name in the run. It stays if that name stood for one competitor.
CREATE TEMP TABLE kept AS
SELECT name, competitor, max(run) AS run, suffix = '' AND asked IS NULL AS is_plain,
       'entrant-' || substr(sha256((SELECT key FROM pseudonym_key) || name), 1, 10) AS pseudonym
FROM old WHERE competitor NOT GLOB 'bundled:*' GROUP BY name HAVING count(DISTINCT competitor) = 1;
CREATE INDEX temp.kept_by_name ON kept (name);
CREATE INDEX temp.kept_by_competitor ON kept (competitor);
UPDATE competitors SET pseudonym = (SELECT pseudonym FROM kept WHERE competitor = key
                                    ORDER BY is_plain DESC, run DESC);

DROP TABLE run_entrants;
CREATE TABLE run_entrants (
    run            INTEGER NOT NULL REFERENCES runs,
    position       INTEGER NOT NULL, -- from 0; the rejected come last
    competitor     INTEGER NOT NULL REFERENCES competitors,
    author         INTEGER NOT NULL REFERENCES competitors, -- whose plugin a section plays
    label          TEXT NOT NULL,    -- what the competitor is called in this run
    version        INTEGER,          -- its number, if it was asked for from here
    suffix         TEXT NOT NULL,    -- the parameters as they were typed, as in :depth=3
    name           TEXT AS (label || ifnull('@' || version, '') || suffix),
    pseudonym      TEXT,             -- NULL for a bundled strategy
    path           TEXT,             -- as it was given; NULL if it was not
    recalled_as    TEXT,             -- what followed the @, or ''; NULL if it came from a file
    setup          INTEGER REFERENCES setups, -- NULL if rejected
    overrides      TEXT,             -- the parameters that were given, by a section too
    sources        TEXT,             -- their hash; NULL if none are kept
    rejection      TEXT,
    rejection_kind TEXT,             -- NULL if it played, or from version 1
    messages       TEXT,             -- the compiler's, for the author; or NULL
    late           INTEGER,          -- 1 or 0; NULL if the platform does not say
    files          TEXT,             -- JSON: those that played, or were tried
    left_out       TEXT,             -- JSON: the submission's other files
    PRIMARY KEY (run, position)
) WITHOUT ROWID;
CREATE INDEX entrants_by_competitor ON run_entrants (competitor);
CREATE INDEX entrants_by_author ON run_entrants (author);

-- The version 0 stands for one that is yet to be numbered.
INSERT INTO run_entrants (run, position, competitor, author, label, version, suffix, pseudonym, path,
                          recalled_as, setup, overrides, sources, rejection, rejection_kind,
                          messages, late, files, left_out)
SELECT old.run, position, c.id, a.id, label, iif(asked NOT NULL OR recalled AND c.id = a.id AND
                                                 command = 'play', 0, NULL),
       suffix, kept.pseudonym, path, iif(recalled, ifnull(asked, ''), NULL), setup, overrides,
       sources, rejection, rejection_kind, messages, late, files, left_out
FROM old JOIN competitors c ON c.key = old.competitor JOIN competitors a ON a.key = old.author
LEFT JOIN kept ON kept.name = old.name AND kept.competitor = old.competitor;
DROP TABLE kept;
DROP TABLE old;

-- For people: a row for each match of each run, with names.
CREATE VIEW results AS
SELECT r.run, e.name AS strategy, g.name AS grid, r.repeat, m.outcome, m.score, m.crunched,
       m.leftover, m.steps, m.cpu_us, m.detail, m.moves, g.bound, r.reused, g.family, m.data,
       e.competitor
FROM run_matches r
JOIN run_entrants e ON e.run = r.run AND e.position = r.entrant
JOIN run_grids g ON g.run = r.run AND g.position = r.grid
JOIN matches m ON m.id = r.match;
