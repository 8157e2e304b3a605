ALTER TABLE runs ADD COLUMN late_penalty /* [grading] late_penalty, in percent; or NULL */ REAL;
ALTER TABLE runs ADD COLUMN decision_files /* JSON: the files that had [student] sections */ TEXT;
ALTER TABLE runs ADD COLUMN provided /* the full path of that folder; or NULL */ TEXT;
