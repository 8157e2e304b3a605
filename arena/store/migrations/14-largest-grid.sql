ALTER TABLE runs ADD COLUMN max_cells /* of the largest file given to --until-clear; or NULL */ INTEGER;
