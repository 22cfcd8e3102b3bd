/* Threads are started for one job and end with it, so there is no pool for a fork or a second caller to find in a
 * bad state. All take bands from one counter: a thread that starts late finds nothing left, and nobody waits for it. */
#include "call.h"

#include <stdlib.h>

enum {
    RELEASE_GIL = 16 << 10, /* bytes of output */
    BAND = 256 << 10,
    PER_THREAD = 8000000, /* bytes of all the job's frames: below these, the cache does better */
    STREAM = 24000000,
    LIGHT_COST = 8, /* linear light is bound by arithmetic, so threads pay sooner */
};

typedef struct {
    const Tier *tier;
    const Job *job; /* gone once no rows are unfinished */
    PyThread_type_lock guard, finished;
    size_t height, band, next, unfinished;
    int members;
} Crew;

static void disband(Crew *crew) {
    if (crew->guard) PyThread_free_lock(crew->guard);
    if (crew->finished) PyThread_free_lock(crew->finished);
    free(crew);
}

static void work(Crew *crew) {
    PyThread_acquire_lock(crew->guard, WAIT_LOCK);
    while (crew->next < crew->height) {
        size_t first = crew->next, count = Py_MIN(crew->band, crew->height - first);
        crew->next += count;
        PyThread_release_lock(crew->guard);
        run_rows(crew->tier, crew->job, first, count);
        PyThread_acquire_lock(crew->guard, WAIT_LOCK);
        if (!(crew->unfinished -= count)) PyThread_release_lock(crew->finished);
    }
    PyThread_release_lock(crew->guard);
}

static void leave(Crew *crew) {
    PyThread_acquire_lock(crew->guard, WAIT_LOCK);
    bool last = !--crew->members;
    PyThread_release_lock(crew->guard);
    if (last) disband(crew);
}

static void help(void *crew) {
    work(crew);
    leave(crew);
}

/* NULL if memory is short. A thread that can't be started is done without. */
static Crew *assemble(const Tier *tier, const Job *job, int members) {
    Crew *crew = malloc(sizeof *crew);
    if (!crew) return NULL;
    size_t band = 1 + BAND / (job->width * job->layout->size);
    *crew = (Crew){tier, job, .height = job->height, .band = band, .unfinished = job->height, .members = members};
    crew->guard = PyThread_allocate_lock();
    crew->finished = PyThread_allocate_lock();
    if (!crew->guard || !crew->finished) {
        disband(crew);
        return NULL;
    }
    PyThread_acquire_lock(crew->finished, WAIT_LOCK);
    int failed = 0;
    for (int i = 1; i < members; i++) failed += PyThread_start_new_thread(help, crew) == (unsigned long)-1;
    PyThread_acquire_lock(crew->guard, WAIT_LOCK);
    crew->members -= failed;
    PyThread_release_lock(crew->guard);
    return crew;
}

void perform(const Tier *tier, Job *job, int threads) {
    size_t bytes = job->width * job->height * job->layout->size;
    int others = (job->a.data != job->out.data) + (job->b.data != job->out.data && job->b.data != job->a.data);
    size_t touched = bytes + others * job->width * job->height * job->source_size;
    job->stream = touched >= STREAM && job->out.data != job->a.data && job->out.data != job->b.data;
    int members = (int)Py_MIN((size_t)threads, touched / (job->curves[0] ? PER_THREAD / LIGHT_COST : PER_THREAD));
    Crew *crew = members > 1 ? assemble(tier, job, members) : NULL;
    PyThreadState *state = bytes >= RELEASE_GIL ? PyEval_SaveThread() : NULL;
    if (crew) {
        work(crew);
        PyThread_acquire_lock(crew->finished, WAIT_LOCK);
        PyThread_release_lock(crew->finished);
        leave(crew);
    } else {
        run_rows(tier, job, 0, job->height);
    }
    if (state) PyEval_RestoreThread(state);
}
