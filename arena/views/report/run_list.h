/* The stored runs, a row for each. */
#pragma once

#include "arena/store/store.h"
#include "arena/views/text/table.h"

/* On standard output. `db` is NULL if there is no database. */
bool run_list_print(store *db, output_format format, desc_error *error);
