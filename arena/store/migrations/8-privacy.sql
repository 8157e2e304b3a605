ALTER TABLE grids ADD COLUMN secret /* 1 once any file has marked it */ INTEGER NOT NULL DEFAULT 0;

ALTER TABLE matches ADD COLUMN public_detail /* in the arena's words alone; or NULL */ TEXT;
ALTER TABLE matches ADD COLUMN public_warning /* the same */ TEXT;

-- Older rows mix the arena's words with the entrant's. These causes never had the entrant's, and
-- a Python entrant's words start with the name of its file.
CREATE TEMP TABLE own_words AS
SELECT words FROM (SELECT detail AS words FROM matches UNION SELECT warning FROM matches)
WHERE NOT instr(words, '.py') AND EXISTS (
    SELECT 1
    FROM (VALUES ('head [AB] '), ('the match''s log '), ('segmentation fault '),
                 ('stack overflow '), ('arithmetic fault '), ('illegal instruction '),
                 ('bus error '), ('killed by signal '), ('called exit('), ('used up the CPU '),
                 ('still not done at '), ('ran out of '))
    WHERE substr(words, instr(words, ': ') + 2) GLOB column1 || '*')
  AND words NOT GLOB '*each move allocates (*';
UPDATE matches SET public_detail = detail WHERE detail IN own_words;
UPDATE matches SET public_warning = warning WHERE warning IN own_words;
DROP TABLE own_words;

-- Entrants with the same text under other file names used to share one build, which held the names
-- of the first. Those are blanked, at the same length so that the build still works.
CREATE TEMP TABLE files AS
SELECT DISTINCT
    ifnull(setups.plugin, 'run ' || run) AS sharers, ifnull(sources, path) AS submission,
    ifnull(s.name, replace(path, rtrim(path, replace(path, '/', '')), '')) AS name
FROM run_entrants LEFT JOIN setups ON id = setup LEFT JOIN sources s ON hash = sources
WHERE sources NOT NULL OR path GLOB '*.c';
CREATE INDEX temp.files_by_sharers ON files (sharers, submission, name);

CREATE TEMP TABLE unshared AS
SELECT sharers AS plugin, group_concat(name, char(10)) AS names FROM (
    SELECT sharers, name FROM files f GROUP BY sharers, name
    HAVING count(*) < (SELECT count(DISTINCT submission) FROM files WHERE sharers = f.sharers)
    ORDER BY sharers, length(name) DESC)
GROUP BY sharers;
UPDATE plugins SET image = blank_out(image, names, x'00') FROM unshared WHERE plugin = hash;
UPDATE matches
SET detail = CAST(blank_out(detail, names, '') AS TEXT),
    warning = CAST(blank_out(warning, names, '') AS TEXT),
    commentary = blank_out(commentary, names, ''), output = blank_out(output, names, '')
FROM unshared JOIN setups USING (plugin) WHERE setups.id = setup;
DROP TABLE unshared;

-- Such a build could also fail an assertion while it was loaded.
UPDATE run_entrants AS e SET rejection = ifnull(
    (SELECT replace(rejection, ' ' || name || ':', printf(' %.*c:', length(name), '_'))
     FROM files
     WHERE sharers = 'run ' || e.run AND instr(rejection, ' ' || name || ':') AND name NOT IN
         (SELECT name FROM files
          WHERE (sharers, submission) = ('run ' || e.run, ifnull(e.sources, e.path)))),
    rejection)
WHERE instr(rejection, 'SIGABRT');
DROP TABLE files;
