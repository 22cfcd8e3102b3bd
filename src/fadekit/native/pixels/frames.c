/* Arrays and true-color pygame Surfaces as the planes of a blit. Every size comes from the buffer protocol. */
#include "arguments.h"

typedef struct {
    Plane plane;
    size_t width, height;
    int size, dimensions;
    uint32_t masks[4];
} Frame;

static PyObject *get_masks, *get_view;

bool intern_names(void) {
    return (get_masks = PyUnicode_InternFromString("get_masks")) && (get_view = PyUnicode_InternFromString("get_view"));
}

static const Py_buffer *hold_any(Arguments *args, PyObject *object, int flags) {
    Py_buffer *view = &args->views[args->held];
    if (!PyObject_CheckBuffer(object) || PyObject_GetBuffer(object, view, flags | PyBUF_RECORDS_RO) < 0) return NULL;
    args->held++;
    return view->format && view->shape && view->strides ? view : NULL;
}

const Py_buffer *hold(Arguments *args, PyObject *object, int flags) {
    const Py_buffer *view = hold_any(args, object, flags);
    if (!view || view->itemsize > 2) return NULL;
    const char *type = view->format + (view->format[0] == '=' || view->format[0] == '<');
    return type[0] == (view->itemsize == 1 ? 'B' : 'H') && !type[1] ? view : NULL;
}

/* The view must have pixels, packed along each row. `rows` is the axis of its height. */
static bool measure(Frame *frame, const Py_buffer *view, int rows, Py_ssize_t size) {
    Py_ssize_t height = view->shape[rows], width = view->shape[!rows];
    if (height < 1 || width < 1 || size < 1 || size > 4 || (width > 1 && view->strides[!rows] != size)) return false;
    frame->plane = (Plane){view->buf, height > 1 ? view->strides[rows] : 0};
    frame->width = width;
    frame->height = height;
    frame->size = (int)size;
    return true;
}

static bool open_array(Arguments *args, PyObject *array, int flags, Frame *frame) {
    const Py_buffer *view = hold(args, array, flags);
    if (!view) return false;
    frame->dimensions = view->ndim;
    if (view->ndim == 2) return measure(frame, view, 0, view->itemsize);
    return view->ndim == 3 && view->itemsize == 1 && view->strides[2] == 1 && measure(frame, view, 0, view->shape[2]);
}

static bool open_surface(Arguments *args, PyObject *surface, int flags, Frame *frame) {
    PyObject *masks = PyObject_CallMethodObjArgs(surface, get_masks, NULL);
    uint32_t *m = frame->masks;
    bool known = masks && PyArg_ParseTuple(masks, "IIII", m, m + 1, m + 2, m + 3);
    Py_XDECREF(masks);
    PyObject *columns = known ? PyObject_CallMethodObjArgs(surface, get_view, NULL) : NULL;
    const Py_buffer *view = columns ? hold_any(args, columns, flags) : NULL;
    Py_XDECREF(columns);
    return view && view->ndim == 2 && measure(frame, view, 1, view->itemsize);
}

static bool open_frame(Arguments *args, PyObject *object, int flags, Frame *frame) {
    if (object == Py_None) return false;
    return (PyObject_CheckBuffer(object) ? open_array : open_surface)(args, object, flags, frame);
}

static bool has_masks(const Layout *layout, const uint32_t *masks) {
    for (int c = 0; c < 3; c++)
        if (masks[c] != ((1u << layout->depths[c]) - 1) << layout->shifts[c]) return false;
    return !layout->big_endian;
}

static const Layout *layout_of(const Frame *frame, PyObject *format) {
    if (format != Py_None && !PyUnicode_Check(format)) return NULL;
    if (format == Py_None && frame->dimensions == 3 && frame->size == 2) return NULL;
    for (const Layout *layout = LAYOUTS; layout->name; layout++)
        if (layout->size == frame->size && (frame->dimensions || has_masks(layout, frame->masks)) &&
            (format == Py_None || !PyUnicode_CompareWithASCIIString(format, layout->name)))
            return layout;
    return NULL;
}

static size_t magnitude(ptrdiff_t pitch) { return pitch < 0 ? 0 - (size_t)pitch : (size_t)pitch; }

/* Whether `out` is the source itself, or shares no byte with it. */
static bool safe_to_write(const Blit *blit, Plane source) {
    Plane out = blit->out;
    if (source.data == out.data && source.pitch == out.pitch) return blit->operation != EXPAND;
    size_t last = blit->height - 1, pitch = magnitude(out.pitch);
    size_t out_row = blit->width * blit->layout->size, source_row = blit->width * blit->source_size;
    uintptr_t out_start = (uintptr_t)row_of(out, out.pitch < 0 ? last : 0);
    uintptr_t source_start = (uintptr_t)row_of(source, source.pitch < 0 ? last : 0);
    if (out_start + last * pitch + out_row <= source_start) return true;
    if (source_start + last * magnitude(source.pitch) + source_row <= out_start) return true;
    if (!last || magnitude(source.pitch) != pitch) return false;
    size_t column = (out_start % pitch + pitch - source_start % pitch) % pitch; /* side by side in one frame? */
    return column >= source_row && column + out_row <= pitch;
}

bool take_out(Arguments *args, PyObject *out, PyObject *format) {
    Blit *blit = &args->blit;
    Frame frame = {0};
    if (!open_frame(args, out, PyBUF_WRITABLE, &frame) || !(blit->layout = layout_of(&frame, format))) return false;
    blit->out = frame.plane;
    blit->width = frame.width;
    blit->height = frame.height;
    blit->source_size = frame.size;
    args->out = out;
    args->dimensions = frame.dimensions;
    memcpy(args->masks, frame.masks, sizeof frame.masks);
    return blit->height == 1 || magnitude(blit->out.pitch) >= blit->width * frame.size;
}

bool take_source(Arguments *args, PyObject *source) {
    Blit *blit = &args->blit;
    Frame frame = {.plane = blit->out};
    if (source != args->out || blit->operation == EXPAND) {
        if (!open_frame(args, source, 0, &frame) || frame.width != blit->width || frame.height != blit->height)
            return false;
        bool alike = frame.dimensions == args->dimensions && frame.size == blit->source_size &&
                     !memcmp(frame.masks, args->masks, sizeof frame.masks);
        if (blit->operation == EXPAND ? frame.dimensions != 2 : !alike) return false;
        blit->source_size = frame.size;
    }
    blit->b = frame.plane;
    if (!blit->a.data) blit->a = frame.plane;
    return safe_to_write(blit, frame.plane);
}
