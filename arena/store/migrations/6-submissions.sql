ALTER TABLE run_entrants ADD COLUMN student_id /* the course platform's; or NULL */ TEXT;
ALTER TABLE run_entrants ADD COLUMN late /* 1 or 0; NULL if the platform does not say */ INTEGER;
ALTER TABLE run_entrants ADD COLUMN files /* JSON: those that played, or were tried */ TEXT;
ALTER TABLE run_entrants ADD COLUMN left_out /* JSON: the submission's other files */ TEXT;

-- What was in a folder of entrants, but belonged to none.
CREATE TABLE run_passed_over (
    run  INTEGER NOT NULL REFERENCES runs,
    path TEXT NOT NULL, -- starting with that folder's name
    PRIMARY KEY (run, path)
) WITHOUT ROWID;
