/* One call from Python: its job, and the buffers that the job points into. */
#define Py_LIMITED_API 0x030B0000
#include <Python.h>

#include "job.h"

typedef struct {
    Job job;
    Py_buffer views[6]; /* held until the call ends */
    int held;
    PyObject *out;
    int dimensions;    /* of `out`; 0 for a Surface */
    uint32_t masks[4]; /* of `out`, if it is a Surface */
} Call;

/* frames.c. NULL or false, perhaps with an exception set, means that the object won't do. */
bool intern_names(void);
const Py_buffer *hold(Call *call, PyObject *object, int flags); /* a view of uint8 or uint16 */
bool take_out(Call *call, PyObject *out, PyObject *format);
bool take_source(Call *call, PyObject *source); /* the first becomes both a and b; the second, b */

/* perform.c. Call it with the GIL, which it releases for all but tiny jobs. */
void perform(const Tier *tier, Job *job, int threads);
