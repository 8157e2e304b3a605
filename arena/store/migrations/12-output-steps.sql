ALTER TABLE matches ADD COLUMN output_steps BLOB /* the step of each part of the output, packed */;
