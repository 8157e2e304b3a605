/* The host plugin, which plays a Python entrant in the system's CPython. What is not called for
 * each move is written in Python, in the _desc_*.py files that are built into it. */
#pragma once

#define IN_HOST /* which embeds one Python, and so may use all of its API */
#include "module.h"

#include <desc-private/interpreter.h>

/* _desc_entrant.py and _desc_faults.py, once the interpreter has started. */
extern PyObject *entrant_module, *faults_module;

const desc_strategy *strategy_load(const desc_program *program);

/* Gives back address space that was set aside, so that a MemoryError can still be described. */
void host_release_reserve(void);
