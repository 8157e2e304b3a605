-- Of several results for one match, a run reuses the one that the same entrant had before.
DROP INDEX reusable_matches;
CREATE INDEX matches_by_key ON matches (setup, grid, repeat, seed, reusable);
CREATE INDEX runs_of_match ON run_matches (match);
