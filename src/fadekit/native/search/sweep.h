/* One sweep of smooth's search. methods/smooth/sweep.py is its reference, and says what every field means. */
#ifndef FADEKIT_SWEEP_H
#define FADEKIT_SWEEP_H

#include <stdbool.h>
#include <stddef.h>
#include <stdint.h>

enum { WIDTH = 8, LINKS = 16, TIERS = 3 };

typedef struct {
    int16_t lab[3], rank[3];
} Color;

typedef struct {
    int32_t other, weight;
} Link;

typedef struct {
    int64_t error, detail, order, jolt[TIERS], free_jolt[TIERS];
} Prices;

typedef struct {
    size_t entry_count, planned_count, moments;
    const Color *colors;
    const int16_t (*ideal)[3];          /* [entry][moment] */
    const int32_t *areas;               /* [entry] */
    const int32_t *planned;             /* [turn] */
    const int32_t (*candidates)[WIDTH]; /* [turn][moment] */
    const int32_t (*costs)[WIDTH];      /* [turn][moment] */
    const int16_t (*ways)[3];           /* [turn][moment] */
    const int32_t *wobbles;             /* [turn] */
    const Link (*links)[LINKS];         /* [turn] */
} Problem;

/* Improves paths[entry][moment] in place. False if there is no memory. */
bool sweep(const Problem *problem, const Prices *prices, int32_t *paths);

#endif
