/* Flags that mean the same to every command that takes them. */
#pragma once

#include "arena/cli/parser/command.h"
#include "arena/views/text/table.h"

extern const flag format_flag, jobs_flag, seed_flag;

/* Each gives the flag's value or its default: a table, the usable cores, and 1. */
bool flag_format(const arguments *given, output_format *format, desc_error *error);
bool flag_jobs(const arguments *given, int *jobs, desc_error *error);
bool flag_seed(const arguments *given, uint64_t *seed, desc_error *error);
