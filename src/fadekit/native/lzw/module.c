/* fadekit.native._lzw: GIF's compression, where each pixel may have either of two codes. export/lzw.py is its reference. */

#define Py_LIMITED_API 0x030B0000
#include <Python.h>
#include <stdint.h>
#include <stdlib.h>

#define MOST_STRINGS 4096

typedef struct {
    uint8_t *next;
    uint32_t pending; /* bits not yet written, the first in the lowest place */
    int count;        /* of those */
} Writer;

static void put(Writer *writer, unsigned code, int width) {
    writer->pending |= (uint32_t)code << writer->count;
    for (writer->count += width; writer->count >= 8; writer->count -= 8) {
        *writer->next++ = (uint8_t)writer->pending;
        writer->pending >>= 8;
    }
}

/* `longer[string << bits | code]` is the string that is one code longer, or 0. It starts as zeros. */
static void squeeze(Writer *writer, const uint16_t *pixels, size_t count, const uint8_t *first, const uint8_t *second,
                    int bits, uint16_t *longer) {
    const unsigned clear = 1u << bits;
    uint32_t learned[MOST_STRINGS]; /* where each string stands in `longer`, so that it is quick to forget */
    unsigned strings = clear + 2;
    unsigned string = first[pixels[0]];
    int width = bits + 1;

    put(writer, clear, width);
    for (size_t i = 1; i < count; i++) {
        const uint16_t *choices = longer + (string << bits);
        unsigned code = first[pixels[i]];
        unsigned found = choices[code] ? choices[code] : choices[second[pixels[i]]];
        if (found) {
            string = found;
            continue;
        }
        put(writer, string, width);
        if (strings == MOST_STRINGS) {
            put(writer, clear, width);
            while (strings > clear + 2) longer[learned[--strings]] = 0;
            width = bits + 1;
        } else {
            width += strings == 1u << width;
            learned[strings] = string << bits | code;
            longer[learned[strings]] = (uint16_t)strings;
            strings++;
        }
        string = code;
    }
    put(writer, string, width);
    width += strings == 1u << width && strings < MOST_STRINGS;
    put(writer, clear + 1, width);
    put(writer, 0, 7);
}

static int in_range(const Py_buffer *pixels, const Py_buffer *first, const Py_buffer *second, int bits) {
    const uint16_t *classes = pixels->buf;
    const uint8_t *one = first->buf, *other = second->buf;
    uint16_t highest = 0;
    if (bits < 2 || bits > 8 || pixels->len < 2 || first->len != second->len) return 0;
    for (Py_ssize_t i = 0; i < first->len; i++)
        if ((one[i] | other[i]) >> bits) return 0;
    for (Py_ssize_t i = 0; i < pixels->len / 2; i++) highest = classes[i] > highest ? classes[i] : highest;
    return highest < first->len;
}

static PyObject *compress(PyObject *module, PyObject *arguments) {
    Py_buffer pixels, first, second;
    int bits;
    PyObject *result = NULL;
    (void)module;
    if (!PyArg_ParseTuple(arguments, "y*y*y*i", &pixels, &first, &second, &bits)) return NULL;

    if (in_range(&pixels, &first, &second, bits)) {
        uint16_t *longer = calloc((size_t)MOST_STRINGS << bits, sizeof *longer);
        uint8_t *data = malloc((size_t)pixels.len + 16); /* under 13 bits for each pixel, with the clear codes */
        if (longer && data) {
            Writer writer = {data, 0, 0};
            Py_BEGIN_ALLOW_THREADS;
            squeeze(&writer, pixels.buf, (size_t)pixels.len / 2, first.buf, second.buf, bits, longer);
            Py_END_ALLOW_THREADS;
            result = PyBytes_FromStringAndSize((const char *)data, writer.next - data);
        } else {
            PyErr_NoMemory();
        }
        free(longer);
        free(data);
    } else {
        PyErr_SetString(PyExc_ValueError, "a class or a code is out of range");
    }
    PyBuffer_Release(&pixels);
    PyBuffer_Release(&first);
    PyBuffer_Release(&second);
    return result;
}

PyMODINIT_FUNC PyInit__lzw(void) {
    static PyMethodDef functions[] = {{"compress", compress, METH_VARARGS, NULL}, {NULL, NULL, 0, NULL}};
    static PyModuleDef definition = {PyModuleDef_HEAD_INIT, .m_name = "_lzw", .m_methods = functions};
    return PyModule_Create(&definition);
}
