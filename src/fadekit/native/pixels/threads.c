/* Threads are started for one blit and end with it, so there is no pool for a fork or a second caller to find in a
 * bad state. All take bands from one counter: a thread that starts late finds nothing left, and nobody waits for it. */
#include "arguments.h"

#include <stdlib.h>

enum {
    RELEASE_GIL = 16 << 10, /* bytes of output */
    BAND = 256 << 10,
    PER_THREAD = 8000000, /* bytes of all the blit's frames: below these, the cache does better */
    STREAM = 24000000,
    LIGHT_COST = 8, /* linear light is bound by arithmetic, so threads pay sooner */
};

typedef struct {
    const Tier *tier;
    const Blit *blit; /* gone once no rows are unfinished */
    PyThread_type_lock guard, finished;
    size_t height, band, next, unfinished;
    int running;
} Workers;

static void free_workers(Workers *workers) {
    if (workers->guard) PyThread_free_lock(workers->guard);
    if (workers->finished) PyThread_free_lock(workers->finished);
    free(workers);
}

static void take_bands(Workers *workers) {
    PyThread_acquire_lock(workers->guard, WAIT_LOCK);
    while (workers->next < workers->height) {
        size_t first = workers->next, count = Py_MIN(workers->band, workers->height - first);
        workers->next += count;
        PyThread_release_lock(workers->guard);
        run_rows(workers->tier, workers->blit, first, count);
        PyThread_acquire_lock(workers->guard, WAIT_LOCK);
        if (!(workers->unfinished -= count)) PyThread_release_lock(workers->finished);
    }
    PyThread_release_lock(workers->guard);
}

static void leave(Workers *workers) {
    PyThread_acquire_lock(workers->guard, WAIT_LOCK);
    bool last = !--workers->running;
    PyThread_release_lock(workers->guard);
    if (last) free_workers(workers);
}

static void run_worker(void *workers) {
    take_bands(workers);
    leave(workers);
}

/* NULL if memory is short. A thread that can't be started is done without. */
static Workers *start_workers(const Tier *tier, const Blit *blit, int running) {
    Workers *workers = malloc(sizeof *workers);
    if (!workers) return NULL;
    size_t band = 1 + BAND / (blit->width * blit->layout->size);
    *workers = (Workers){tier, blit, .height = blit->height, .band = band, .unfinished = blit->height, .running = running};
    workers->guard = PyThread_allocate_lock();
    workers->finished = PyThread_allocate_lock();
    if (!workers->guard || !workers->finished) {
        free_workers(workers);
        return NULL;
    }
    PyThread_acquire_lock(workers->finished, WAIT_LOCK);
    int failed = 0;
    for (int i = 1; i < running; i++) failed += PyThread_start_new_thread(run_worker, workers) == (unsigned long)-1;
    PyThread_acquire_lock(workers->guard, WAIT_LOCK);
    workers->running -= failed;
    PyThread_release_lock(workers->guard);
    return workers;
}

void run_blit(const Tier *tier, Blit *blit, int threads) {
    size_t bytes = blit->width * blit->height * blit->layout->size;
    int others = (blit->a.data != blit->out.data) + (blit->b.data != blit->out.data && blit->b.data != blit->a.data);
    size_t touched = bytes + others * blit->width * blit->height * blit->source_size;
    blit->stream = touched >= STREAM && blit->out.data != blit->a.data && blit->out.data != blit->b.data;
    int running = (int)Py_MIN((size_t)threads, touched / (blit->curves[0] ? PER_THREAD / LIGHT_COST : PER_THREAD));
    Workers *workers = running > 1 ? start_workers(tier, blit, running) : NULL;
    PyThreadState *state = bytes >= RELEASE_GIL ? PyEval_SaveThread() : NULL;
    if (workers) {
        take_bands(workers);
        PyThread_acquire_lock(workers->finished, WAIT_LOCK);
        PyThread_release_lock(workers->finished);
        leave(workers);
    } else {
        run_rows(tier, blit, 0, blit->height);
    }
    if (state) PyEval_RestoreThread(state);
}
