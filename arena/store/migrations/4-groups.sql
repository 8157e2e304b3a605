ALTER TABLE runs ADD COLUMN max_grids /* the cap of --until-clear; NULL in other runs */ INTEGER;

ALTER TABLE matches ADD COLUMN data /* JSON: the [DATA] figures; NULL if none */ TEXT;
UPDATE matches SET data = data_of_output(output) WHERE instr(output, CAST('[DATA]' AS BLOB));

-- Older runs have only the names to go by: those that `desc gen` gives, and the bundled ones.
ALTER TABLE run_grids ADD COLUMN family /* NULL if it is not known */ TEXT;
UPDATE run_grids SET family = ifnull(
    (SELECT column1
     FROM (VALUES ('sparse'), ('scatter'), ('dense'), ('clusters'), ('rubble'), ('thicket'),
                  ('maze'), ('rooms'))
     WHERE '/' || name GLOB '*/' || column1 || '-[0-9][0-9][0-9]*-[0-9a-f][0-9a-f][0-9a-f][0-9a-f]'
        OR (run_grids.path IS NULL AND name IN (column1, column1 || '-small'))),
    iif(path IS NULL, 'handmade', NULL));

DROP VIEW results;
CREATE VIEW results AS
SELECT r.run, e.name AS strategy, g.name AS grid, r.repeat, m.outcome, m.score, m.crunched,
       m.leftover, m.steps, m.cpu_us, m.detail, m.moves, g.bound, r.reused, g.family, m.data
FROM run_matches r
JOIN run_entrants e ON e.run = r.run AND e.position = r.entrant
JOIN run_grids g ON g.run = r.run AND g.position = r.grid
JOIN matches m ON m.id = r.match;
