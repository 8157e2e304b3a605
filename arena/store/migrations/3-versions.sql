CREATE TABLE sources (
    hash TEXT NOT NULL, -- SHA-256 of all the names and texts of one entrant's files
    name TEXT NOT NULL, -- from the entrant's folder
    text BLOB NOT NULL,
    PRIMARY KEY (hash, name)
);

CREATE TABLE pseudonym_key (
    key TEXT NOT NULL -- one row; pseudonyms are made with it
);
INSERT INTO pseudonym_key VALUES (hex(randomblob(32)));

ALTER TABLE runs ADD COLUMN tag TEXT;

ALTER TABLE run_entrants ADD COLUMN sources /* their hash; NULL if none are kept */ TEXT;
ALTER TABLE run_entrants ADD COLUMN location /* /PATH, ./PATH, or a bundled name */ TEXT;
ALTER TABLE run_entrants ADD COLUMN overrides /* the parameters that were given */ TEXT;
ALTER TABLE run_entrants ADD COLUMN recalled /* 1 if taken from here by its version */ INTEGER;

-- Older rows tell less: a [strategy] section has no path, and only names show parameters.
UPDATE run_entrants SET
    recalled = path IS NULL AND instr(name, '@previous') > 0,
    overrides = iif(path NOT NULL AND NOT instr(name, '='), '',
                    (SELECT params FROM setups WHERE id = setup)),
    location = CASE
        WHEN path NOT NULL THEN iif(path LIKE '/%', '', './') || rtrim(path, '/')
        WHEN NOT instr(name, '@previous') THEN substr(name, 1, instr(name || ':', ':') - 1)
    END;
