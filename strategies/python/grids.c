/* Reading and generating grids, and setting up games on them. Grids cross as the text of their
 * rows. */
#include "module.h"

#include "core/bound/bound.h"
#include "core/formats/map_file.h"
#include "core/game/game.h"
#include "core/gen/generate.h"

static PyObject *decode(PyObject *Py_UNUSED(module), PyObject *args) {
    const char *name, *bytes;
    Py_ssize_t size;
    if (!PyArg_ParseTuple(args, "sy#", &name, &bytes, &size)) {
        return NULL;
    }
    desc_text text;
    desc_error error;
    if (!desc_text_decode(name, bytes, (size_t)size, &text, &error)) {
        return raise_error(&error);
    }
    PyObject *decoded = PyUnicode_FromString(text.data);
    desc_text_free(&text);
    return decoded;
}

static bool parse(const char *name, const char *drawn, desc_grid_use use, desc_grid *grid,
                  desc_error *error) {
    return desc_grid_parse(&(desc_text){name, (char *)drawn, strlen(drawn)}, use, grid, error);
}

/* Frees the grid. */
static PyObject *rows_of(desc_grid *grid) {
    char *text = desc_grid_format(grid);
    PyObject *rows = text ? PyUnicode_FromString(text) : PyErr_NoMemory();
    free(text);
    desc_grid_free(grid);
    return rows;
}

static PyObject *parse_grid(PyObject *Py_UNUSED(module), PyObject *args) {
    const char *name, *drawn;
    int needs_start;
    if (!PyArg_ParseTuple(args, "ssp", &name, &drawn, &needs_start)) {
        return NULL;
    }
    desc_grid grid;
    desc_error error;
    return parse(name, drawn, needs_start ? DESC_GRID_FOR_GAME : DESC_GRID_FOR_SEARCH, &grid,
                 &error)
               ? rows_of(&grid)
               : raise_error(&error);
}

static PyObject *families(PyObject *Py_UNUSED(module), PyObject *Py_UNUSED(none)) {
    PyObject *names = PyList_New(0);
    for (int family = 0; names && family < DESC_FAMILY_COUNT; family++) {
        names = append_new(names, PyUnicode_FromString(desc_family_name(family)));
    }
    return append_new(names, PyUnicode_FromString("mixed"));
}

static bool read_walls(const char *name, const char *bytes, size_t size, desc_grid *walls,
                       desc_error *error) {
    desc_map map;
    bool ok = desc_map_decode(name, bytes, size, &map, error) && desc_map_walls(&map, walls, error);
    desc_map_free(&map);
    return ok;
}

static PyObject *generate(PyObject *Py_UNUSED(module), PyObject *args) {
    desc_suite suite = {0};
    desc_pos size;
    unsigned long long seed;
    long long index;
    const char *map_name, *map_bytes;
    Py_ssize_t map_size;
    if (!PyArg_ParseTuple(args, "iO&KLddzy#", &suite.family, read_cell, &size, &seed, &index,
                          &suite.spam_density, &suite.wall_density, &map_name, &map_bytes,
                          &map_size)) {
        return NULL;
    }
    if (suite.family < 0 || suite.family > DESC_FAMILY_MIXED) {
        return PyErr_Format(PyExc_ValueError, "there is no family %d", suite.family);
    }
    desc_grid walls = {0}, grid;
    desc_error error;
    bool ok = !map_name || read_walls(map_name, map_bytes, (size_t)map_size, &walls, &error);
    suite.rows = size.row;
    suite.cols = size.col;
    suite.seed = seed;
    suite.map = map_name ? &walls : NULL;
    desc_recipe recipe = desc_suite_recipe(&suite, index);
    ok = ok && desc_generate(&recipe, &grid, NULL, &error);
    desc_grid_free(&walls);
    return ok ? rows_of(&grid) : raise_error(&error);
}

/* The caller frees the cells. */
static desc_pos *read_body(PyObject *tuple) {
    Py_ssize_t length = PyTuple_Size(tuple);
    desc_pos *body = calloc((size_t)length + 1, sizeof *body);
    if (!body) {
        PyErr_NoMemory();
    }
    for (Py_ssize_t i = 0; body && i < length; i++) {
        if (!read_cell(PyTuple_GetItem(tuple, i), &body[i])) {
            free(body);
            body = NULL;
        }
    }
    return body;
}

static PyObject *arrange(PyObject *Py_UNUSED(module), PyObject *args) {
    const char *drawn;
    PyObject *cells, *context;
    desc_rules rules = desc_rules_default();
    long long max_steps, steps, gain;
    int32_t last_head;
    if (!PyArg_ParseTuple(args, "sO!LLi(iiiipL)O", &drawn, &PyTuple_Type, &cells, &steps, &gain,
                          &last_head, &rules.spam_points, &rules.leftover_points,
                          &rules.step_points, &rules.switch_points, &rules.follow_tail, &max_steps,
                          &context)) {
        return NULL;
    }
    rules.max_steps = max_steps;
    desc_pos *body = read_body(cells);
    if (!body) {
        return NULL;
    }
    desc_grid grid;
    desc_error error;
    desc_game *game =
        parse("the picture", drawn, DESC_GRID_FOR_SEARCH, &grid, &error)
            ? desc_game_arrange(&grid, &rules, body, (int32_t)PyTuple_Size(cells), &error)
            : NULL;
    desc_grid_free(&grid);
    free(body);
    if (!game) {
        return raise_error(&error);
    }
    desc_view *view = desc_game_own_view(game);
    view->steps = steps;
    view->score += gain;
    view->last_head = last_head;
    return game_create(game, context);
}

static PyObject *board(PyObject *Py_UNUSED(module), PyObject *given) {
    const desc_view *view;
    if (!read_view(given, &view)) {
        return NULL;
    }
    /* Making a bytearray runs no finalizer. */
    PyObject *cells = PyByteArray_FromStringAndSize(NULL, (Py_ssize_t)view->rows * view->cols);
    char *first = cells ? PyByteArray_AsString(cells) : NULL;
    for (int32_t row = 0; first && row < view->rows; row++) {
        memcpy(first + row * view->cols, view->cells + row * view->stride, (size_t)view->cols);
    }
    for (int32_t head = DESC_HEAD_A; first && head <= DESC_HEAD_B; head++) {
        desc_pos at = desc_head(view, head);
        first[at.row * view->cols + at.col] = (char)(DESC_BODY + 1 + head);
    }
    return cells;
}

static PyObject *bound(PyObject *Py_UNUSED(module), PyObject *given) {
    const desc_view *view;
    if (!read_view(given, &view)) {
        return NULL;
    }
    if (view->rows * view->cols > DESC_BOUND_MAX_CELLS) {
        return Py_NewRef(Py_None);
    }
    desc_grid grid = {view->rows, view->cols, view->stride, (uint8_t *)view->cells};
    int64_t found;
    return desc_bound(&grid, view->rules, &found) ? PyLong_FromLongLong(found) : PyErr_NoMemory();
}

PyMethodDef grid_functions[] = {
    {"decode", decode, METH_VARARGS, NULL},
    {"parse_grid", parse_grid, METH_VARARGS, NULL},
    {"families", families, METH_NOARGS, NULL},
    {"generate", generate, METH_VARARGS, NULL},
    {"arrange", arrange, METH_VARARGS, NULL},
    {"board", board, METH_O, NULL},
    {"bound", bound, METH_O, NULL},
    {0},
};
