ALTER TABLE runs ADD COLUMN scale /* [grading] scale, an item to a line; or NULL */ TEXT;
ALTER TABLE run_entrants ADD COLUMN messages /* the compiler's, for the author; or NULL */ TEXT;
