/* What desc.play needs to hold a match in this process: its seed, its notes and marks, the bundled
 * strategies, and the referee's words. */
#include "module.h"

#include "core/game/game.h"
#include "core/game/match.h"
#include "core/game/outcome.h"

static PyObject *default_rules(PyObject *Py_UNUSED(module), PyObject *Py_UNUSED(none)) {
    desc_rules rules = desc_rules_default();
    return rules_object(&rules);
}

static PyObject *rules_of(PyObject *Py_UNUSED(module), PyObject *given) {
    const desc_view *view;
    return read_view(given, &view) ? rules_object(view->rules) : NULL;
}

static PyObject *match_seed(PyObject *Py_UNUSED(module), PyObject *args) {
    unsigned long long seed, grid_number;
    long long repeat;
    return PyArg_ParseTuple(args, "KKL", &seed, &grid_number, &repeat)
               ? PyLong_FromUnsignedLongLong(desc_match_seed(seed, grid_number, repeat))
               : NULL;
}

static PyObject *enter(PyObject *Py_UNUSED(module), PyObject *args) {
    PyObject *game, *context;
    unsigned long long seed;
    long long cpu_us, memory_bytes;
    if (!PyArg_ParseTuple(args, "O!OKLL", game_type, &game, &context, &seed, &cpu_us,
                          &memory_bytes)) {
        return NULL;
    }
    desc_game *clone = desc_game_clone(as_view(game)->game);
    if (clone) {
        desc_view *view = desc_game_own_view(clone);
        view->seed = seed;
        view->cpu_limit_us = cpu_us;
        view->memory_limit_bytes = memory_bytes;
    }
    return game_create(clone, context);
}

/* ---- Notes and marks ---- */

/* Takes over the remark. One for which there is no memory is left out. */
static void add_remark(const desc_view *view, PyObject *remark) {
    PyObject *remarks = view->host;
    if (!remark || (PyList_Size(remarks) < MAX_REMARKS && PyList_Append(remarks, remark) != 0)) {
        PyErr_Clear();
    }
    Py_XDECREF(remark);
}

static void on_note(const desc_view *view, const char *text) {
    add_remark(view, Py_BuildValue("(Ly)", (long long)view->steps, text));
}

static void on_mark(const desc_view *view, desc_pos cell, int32_t kind) {
    if (cell.row >= 0 && cell.row < view->rows && cell.col >= 0 && cell.col < view->cols) {
        add_remark(view,
                   Py_BuildValue("(L(iii))", (long long)view->steps, kind, cell.row, cell.col));
    }
}

static void on_clear_marks(const desc_view *view) {
    add_remark(view, Py_BuildValue("(LO)", (long long)view->steps, Py_None));
}

static PyObject *watch(PyObject *Py_UNUSED(module), PyObject *args) {
    PyObject *game, *remarks;
    if (!PyArg_ParseTuple(args, "O!O!", game_type, &game, &PyList_Type, &remarks)) {
        return NULL;
    }
    if (as_view(game)->kept) {
        return PyErr_Format(PyExc_ValueError, "this game is watched already");
    }
    PyObject *watcher = view_create(view_type, view_of(game), as_view(game)->context);
    if (watcher) {
        desc_view *view = desc_game_own_view(as_view(game)->game);
        view->note = on_note;
        view->mark = on_mark;
        view->clear_marks = on_clear_marks;
        view->host = as_view(game)->kept = Py_NewRef(remarks);
        as_view(watcher)->kept = Py_NewRef(game);
    }
    return watcher;
}

/* ---- The bundled strategies ---- */

static PyObject *params_of(const desc_strategy *plugin) {
    PyObject *rows = PyList_New(0);
    for (uint32_t i = 0; rows && i < plugin->param_count; i++) {
        const desc_param *param = &plugin->params[i];
        rows = append_new(rows, Py_BuildValue("(sdddsN)", param->name, param->fallback, param->min,
                                              param->max, param->help,
                                              PyBool_FromLong(param->flags & DESC_PARAM_INTEGER)));
    }
    return rows;
}

static PyObject *bundled(PyObject *Py_UNUSED(module), PyObject *Py_UNUSED(none)) {
    PyObject *all = PyList_New(0);
    for (const bundled_strategy *each = bundled_strategies; all && each->name; each++) {
        all = append_new(all, Py_BuildValue("(sN)", each->name, params_of(each->plugin)));
    }
    return all;
}

/* The answer that was not played, or DESC_STOP. */
static desc_move play_out(const desc_strategy *plugin, desc_game *game) {
    const desc_view *view = desc_game_view(game);
    void *state = plugin->start ? plugin->start(view) : NULL;
    desc_move unplayed = DESC_STOP;
    while (!desc_is_over(view)) {
        desc_move move = plugin->move(state, view);
        if (!desc_game_play(game, move)) {
            unplayed = move;
            break;
        }
    }
    if (plugin->finish) {
        plugin->finish(state, view);
    }
    return unplayed;
}

static PyObject *play_bundled(PyObject *Py_UNUSED(module), PyObject *args) {
    const char *name;
    PyObject *game, *values;
    if (!PyArg_ParseTuple(args, "sO!O!", &name, game_type, &game, &PyTuple_Type, &values)) {
        return NULL;
    }
    const bundled_strategy *found = bundled_strategies;
    while (found->name && strcmp(found->name, name) != 0) {
        found++;
    }
    if (!found->name || view_of(game)->steps != 0) {
        return PyErr_Format(PyExc_ValueError, "%s cannot play this game", name);
    }
    double *params = calloc(found->plugin->param_count + 1, sizeof *params);
    if (!params) {
        return PyErr_NoMemory();
    }
    for (uint32_t i = 0; i < found->plugin->param_count && !PyErr_Occurred(); i++) {
        PyObject *value = PyTuple_GetItem(values, i);
        params[i] = value ? PyFloat_AsDouble(value) : 0;
    }
    desc_view *view = desc_game_own_view(as_view(game)->game);
    view->params = params;
    PyObject *unplayed =
        PyErr_Occurred() ? NULL : PyLong_FromLong(play_out(found->plugin, as_view(game)->game));
    view->params = NULL;
    free(params);
    return unplayed;
}

/* ---- Judging ---- */

static PyObject *outcome(PyObject *Py_UNUSED(module), PyObject *given) {
    const desc_view *view;
    return read_view(given, &view) ? PyUnicode_FromString(desc_outcome_names[desc_outcome_of(view)])
                                   : NULL;
}

static PyObject *refusal(PyObject *Py_UNUSED(module), PyObject *args) {
    const desc_view *view;
    desc_move move;
    return PyArg_ParseTuple(args, "O&O&", read_view, &view, read_int, &move)
               ? PyUnicode_FromString(desc_refusal_of(view, move).text)
               : NULL;
}

static PyObject *share(PyObject *Py_UNUSED(module), PyObject *args) {
    long long score, idle, bound;
    return PyArg_ParseTuple(args, "LLL", &score, &idle, &bound)
               ? PyFloat_FromDouble(desc_share((double)score, idle, bound))
               : NULL;
}

PyMethodDef match_functions[] = {
    {"default_rules", default_rules, METH_NOARGS, NULL},
    {"rules_of", rules_of, METH_O, NULL},
    {"match_seed", match_seed, METH_VARARGS, NULL},
    {"enter", enter, METH_VARARGS, NULL},
    {"watch", watch, METH_VARARGS, NULL},
    {"bundled", bundled, METH_NOARGS, NULL},
    {"play_bundled", play_bundled, METH_VARARGS, NULL},
    {"outcome", outcome, METH_O, NULL},
    {"refusal", refusal, METH_VARARGS, NULL},
    {"share", share, METH_VARARGS, NULL},
    {0},
};
