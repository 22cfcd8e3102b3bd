/* One call from Python: its blit, and the buffers that the blit points into. */
#define Py_LIMITED_API 0x030B0000
#include <Python.h>

#include "blit.h"

typedef struct {
    Blit blit;
    Py_buffer views[6]; /* held until the call ends */
    int held;
    PyObject *out;
    int dimensions;    /* of `out`; 0 for a Surface */
    uint32_t masks[4]; /* of `out`, if it is a Surface */
} Arguments;

/* frames.c. NULL or false, perhaps with an exception set, means that the object won't do. */
bool intern_names(void);
const Py_buffer *hold(Arguments *args, PyObject *object, int flags); /* a view of uint8 or uint16 */
bool take_out(Arguments *args, PyObject *out, PyObject *format);
bool take_source(Arguments *args, PyObject *source); /* the first becomes both a and b; the second, b */

/* threads.c. Call it with the GIL, which it releases for all but tiny blits. */
void run_blit(const Tier *tier, Blit *blit, int threads);
