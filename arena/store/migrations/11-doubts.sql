ALTER TABLE run_entrants ADD COLUMN other_strategies /* JSON: left out, and no one chose */ TEXT;
ALTER TABLE run_entrants ADD COLUMN only_starter /* 1 if that is what played */ INTEGER;
ALTER TABLE run_entrants ADD COLUMN team /* the platform's id of a joint submission */ TEXT;
