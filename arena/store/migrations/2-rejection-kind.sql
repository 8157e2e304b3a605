ALTER TABLE run_entrants ADD COLUMN rejection_kind /* NULL if it played, or from version 1 */ TEXT;
