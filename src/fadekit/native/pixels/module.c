/* fadekit.native._pixels. An operation takes any objects at all. Unless they are frames of packed pixels and plain
 * values that fit together, it returns False and touches nothing; Python then converts them or says what is wrong. */
#include "arguments.h"

static const Tier *tier;
static int threads = 1;

static void begin(Arguments *args, Operation operation) {
    args->blit = (Blit){.operation = operation};
    args->held = 0;
}

static PyObject *finish(Arguments *args, bool accepted) {
    if (accepted) run_blit(tier, &args->blit, threads);
    else PyErr_Clear();
    while (args->held) PyBuffer_Release(&args->views[--args->held]);
    return PyBool_FromLong(accepted);
}

static const void *hold_list(Arguments *args, PyObject *object, Py_ssize_t item_size, Py_ssize_t length) {
    const Py_buffer *view = hold(args, object, 0);
    bool fits = view && view->ndim == 1 && view->itemsize == item_size && view->shape[0] == length;
    return fits && view->strides[0] == item_size && (uintptr_t)view->buf % item_size == 0 ? view->buf : NULL;
}

static bool take_amount(Blit *blit, PyObject *amount) {
    if (!PyFloat_Check(amount) && !PyLong_CheckExact(amount)) return false;
    double value = PyFloat_AsDouble(amount);
    if (value != value || (value == -1 && PyErr_Occurred())) return false;
    volatile double scaled = 255 * (value < 0 ? 0 : value > 1 ? 1 : value); /* rounded here, not fused with the sum */
    blit->weight = (unsigned)(scaled + 0.5);
    return true;
}

static bool is_tuple_of(PyObject *object, Py_ssize_t length) {
    return PyTuple_CheckExact(object) && PyTuple_Size(object) == length;
}

static bool take_bytes(PyObject *tuple, Py_ssize_t length, uint8_t *bytes) {
    if (!is_tuple_of(tuple, length)) return false;
    for (Py_ssize_t i = 0; i < length; i++) {
        PyObject *item = PyTuple_GetItem(tuple, i);
        long value = PyLong_CheckExact(item) ? PyLong_AsLong(item) : -1;
        if (value < 0 || value > 255) return false;
        bytes[i] = (uint8_t)value;
    }
    return true;
}

static bool take_color(Blit *blit, PyObject *color) {
    uint8_t rgb[3];
    if (!take_bytes(color, 3, rgb)) return false;
    blit->color = pack(blit->layout, rgb, 0);
    return true;
}

static bool take_curves(Arguments *args, PyObject *curves) {
    if (curves == Py_None) return true;
    if (!is_tuple_of(curves, 2) || (args->blit.operation == FADE && args->blit.layout->size != 2)) return false;
    for (int i = 0; i < 2; i++)
        if (!(args->blit.curves[i] = hold_list(args, PyTuple_GetItem(curves, i), 2, CURVE_LENGTH))) return false;
    return true;
}

static bool take_origin(Blit *blit, PyObject *origin) {
    uint8_t place[2];
    if (origin == Py_None) return true;
    if (blit->layout->size != 2 || !take_bytes(origin, 2, place)) return false;
    blit->x = place[0];
    blit->y = place[1];
    return blit->dither = true;
}

static bool take_tables(Arguments *args, PyObject *tables) {
    const Layout *layout = args->blit.layout;
    if (!is_tuple_of(tables, 3)) return false;
    for (int c = 0; c < 3; c++) {
        int count = 1 << layout->depths[c];
        const uint8_t *given = hold_list(args, PyTuple_GetItem(tables, c), 1, count);
        if (!given) return false;
        uint8_t *table = args->blit.tables[layout->shifts[0] < layout->shifts[2] ? c : 2 - c], bits = 0;
        memcpy(table, given, count);
        if (count == 256) continue;
        memset(table + count, 0, 64 - count); /* vectors load 64 entries */
        for (int i = 0; i < count; i++) bits |= table[i];
        if (bits >= count) return false;
    }
    return true;
}

static bool take_palette(Arguments *args, PyObject *palette, uint32_t *pixels) {
    const Py_buffer *view = hold(args, palette, PyBUF_C_CONTIGUOUS);
    if (!view || view->ndim != 2 || view->itemsize != 1 || view->shape[1] < 3 || view->shape[1] > 4) return false;
    if (view->shape[0] < 1 || view->shape[0] > MAX_ENTRIES) return false;
    args->blit.entries = view->shape[0];
    args->blit.palette = pixels;
    pack_palette(args->blit.layout, view->buf, args->blit.entries, (int)view->shape[1], pixels);
    return true;
}

#define ENTRY(name) static PyObject *name(PyObject *Py_UNUSED(module), PyObject *const *given, Py_ssize_t count)

ENTRY(fade) {
    Arguments args;
    begin(&args, FADE);
    return finish(&args, count == 7 && take_out(&args, given[0], given[2]) && take_source(&args, given[1]) &&
                             take_amount(&args.blit, given[3]) && take_color(&args.blit, given[4]) &&
                             take_curves(&args, given[5]) && take_origin(&args.blit, given[6]));
}

ENTRY(crossfade) {
    Arguments args;
    begin(&args, CROSSFADE);
    return finish(&args, count == 7 && take_out(&args, given[0], given[3]) && take_source(&args, given[1]) &&
                             take_source(&args, given[2]) && take_amount(&args.blit, given[4]) &&
                             take_curves(&args, given[5]) && take_origin(&args.blit, given[6]));
}

ENTRY(apply_tables) {
    Arguments args;
    uint8_t tables[3][256];
    begin(&args, TABLES);
    args.blit.tables = tables;
    return finish(&args, count == 4 && take_out(&args, given[0], given[2]) && take_source(&args, given[1]) &&
                             take_tables(&args, given[3]));
}

ENTRY(expand) {
    Arguments args;
    uint32_t pixels[MAX_ENTRIES + 1];
    begin(&args, EXPAND);
    return finish(&args, count == 4 && take_out(&args, given[0], given[2]) && take_source(&args, given[1]) &&
                             take_palette(&args, given[3], pixels));
}

static PyObject *tiers(PyObject *Py_UNUSED(module), PyObject *Py_UNUSED(nothing)) {
    PyObject *names = PyList_New(0);
    for (const Tier *each = usable_tiers(); names && each->name; each++) {
        PyObject *name = PyUnicode_FromString(each->name);
        if (!name || PyList_Append(names, name) < 0) Py_CLEAR(names);
        Py_XDECREF(name);
    }
    return names;
}

static PyObject *configure(PyObject *Py_UNUSED(module), PyObject *arguments) {
    const char *name;
    int count;
    if (!PyArg_ParseTuple(arguments, "si", &name, &count)) return NULL;
    for (const Tier *each = usable_tiers(); each->name; each++)
        if (!strcmp(each->name, name) && count > 0) {
            tier = each;
            threads = count;
            return Py_NewRef(Py_None);
        }
    return PyErr_Format(PyExc_ValueError, "can't run %s on %d threads", name, count);
}

#define OPERATION(name) {#name, (PyCFunction)(void (*)(void))name, METH_FASTCALL, NULL}
static PyMethodDef functions[] = {
    OPERATION(fade),
    OPERATION(crossfade),
    OPERATION(apply_tables),
    OPERATION(expand),
    {"tiers", tiers, METH_NOARGS, NULL},
    {"configure", configure, METH_VARARGS, NULL},
    {0},
};

PyMODINIT_FUNC PyInit__pixels(void) {
    static PyModuleDef definition = {PyModuleDef_HEAD_INIT, .m_name = "_pixels", .m_methods = functions};
    tier = usable_tiers();
    return intern_names() ? PyModule_Create(&definition) : NULL;
}
