/* fadekit.native._lzw: GIF's compression, with a choice of two codes for a pixel. See export/lzw.py. */

#define Py_LIMITED_API 0x030B0000
#include <Python.h>
#include <stdint.h>
#include <stdlib.h>
#include <string.h>

#define STRING_BITS 12
#define MOST_STRINGS (1u << STRING_BITS)
#define SLOTS (4 * MOST_STRINGS)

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

/* The known strings. Each is a shorter one and a code, which together are its key. It is small, to stay in the cache. */
typedef struct {
    uint32_t slots[SLOTS]; /* a key above a string's number, or 0 */
} Strings;

/* The slot that holds a key, or the empty one where it belongs. */
static uint32_t *find(Strings *known, unsigned string, unsigned code) {
    uint32_t key = string << 8 | code;
    unsigned slot = (string << 2 ^ code * 0x9E37u) % SLOTS;
    while (known->slots[slot] && known->slots[slot] >> STRING_BITS != key) slot = (slot + 1) % SLOTS;
    return &known->slots[slot];
}

static void squeeze(Writer *writer, const uint16_t *pixels, size_t count, const uint8_t *first, const uint8_t *second,
                    int bits) {
    const unsigned clear = 1u << bits;
    Strings known = {{0}};
    unsigned strings = clear + 2;
    unsigned string = first[pixels[0]];
    int width = bits + 1;

    put(writer, clear, width);
    for (size_t i = 1; i < count; i++) {
        unsigned code = first[pixels[i]];
        uint32_t *slot = find(&known, string, code);
        uint32_t found = *slot;
        if (!found && second[pixels[i]] != code) found = *find(&known, string, second[pixels[i]]);
        if (found) {
            string = found % MOST_STRINGS;
            continue;
        }
        put(writer, string, width);
        if (strings == MOST_STRINGS) {
            put(writer, clear, width);
            memset(&known, 0, sizeof known);
            strings = clear + 2;
            width = bits + 1;
        } else {
            width += strings == 1u << width;
            *slot = (string << 8 | code) << STRING_BITS | strings;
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
        uint8_t *data = malloc((size_t)pixels.len + 16); /* under 13 bits for each pixel, with the clear codes */
        if (data) {
            Writer writer = {data, 0, 0};
            Py_BEGIN_ALLOW_THREADS;
            squeeze(&writer, pixels.buf, (size_t)pixels.len / 2, first.buf, second.buf, bits);
            Py_END_ALLOW_THREADS;
            result = PyBytes_FromStringAndSize((const char *)data, writer.next - data);
        } else {
            PyErr_NoMemory();
        }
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
