/* The study's questions. Each function fills in a zeroed finding from the trials. */
#pragma once

#include "arena/lab/study.h"

typedef void question_answerer(finding *found, const study_plan *plan, const trial *trials);

/* density_questions.c */
question_answerer answer_reach, answer_crossing;
/* length_questions.c */
question_answerer answer_bfs_visited, answer_visited, answer_dfs_length, answer_walked;
/* turn_question.c */
question_answerer answer_turn_cost;

/* Adds a figure, and returns it as the answer quotes it: "1.84 (1.82 to 1.86)". */
estimate_text finding_add_figure(finding *found, const char *key, estimate is, int decimals);
