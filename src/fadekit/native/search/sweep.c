/* The loops over WIDTH candidates have no branches and stay in 32 bits, so that compilers vectorise them. */
#include "sweep.h"

#include <math.h>
#include <stdlib.h>
#include <string.h>

#if defined(__x86_64__) && defined(__GLIBC__) && defined(__GNUC__) && !defined(__clang__)
#define ALSO_FOR_AVX2 __attribute__((flatten, target_clones("avx2", "default")))
#else
#define ALSO_FOR_AVX2
#endif

/* GCC would unroll so short a loop, and then fail to vectorise it. */
#if defined(__GNUC__) && !defined(__clang__)
#define EACH_LANE(lane) _Pragma("GCC unroll 1") for (int lane = 0; lane < WIDTH; lane++)
#else
#define EACH_LANE(lane) for (int lane = 0; lane < WIDTH; lane++)
#endif

enum { DISTINCT = 328, FARTHEST = 1 << 15, DEAREST_LINK = 1 << 22, DEAREST = 1 << 29, IMPOSSIBLE = INT32_MAX };

/* The candidates of one moment, a lane for each. */
typedef struct {
    int32_t lab[3][WIDTH], rank[3][WIDTH];
    int32_t total[WIDTH]; /* of the cheapest path that ends here */
} Column;

/* What the paths show. */
typedef struct {
    int16_t (*shown)[3]; /* [entry][moment] */
    int64_t *jolts;      /* [moment] */
} Screen;

static inline int64_t clamp(int64_t value, int64_t most) { return value < 0 ? 0 : value > most ? most : value; }

/* Rounded down, exactly: below 2^30, single precision is right or one too high. */
static inline int32_t root(int32_t square) {
    int32_t guess = (int32_t)sqrtf((float)square);
    return guess - (guess * guess > square);
}

static inline int32_t distance(const int16_t *one, const int16_t *other) {
    int32_t l = one[0] - other[0], a = one[1] - other[1], b = one[2] - other[2];
    return root(l * l + a * a + b * b);
}

/* Adds an entry's movement, times `sign`, to each moment's jolt. */
static void add_jolt(const Problem *problem, Screen *screen, size_t entry, int sign) {
    int16_t(*shown)[3] = screen->shown + entry * problem->moments;
    for (size_t moment = 1; moment < problem->moments; moment++)
        screen->jolts[moment] += (int64_t)sign * distance(shown[moment], shown[moment - 1]) * problem->areas[entry];
}

/* Puts an entry's path on the screen. */
static void show(const Problem *problem, Screen *screen, size_t entry, const int32_t *paths) {
    for (size_t cell = entry * problem->moments; cell < (entry + 1) * problem->moments; cell++)
        memcpy(screen->shown[cell], problem->colors[paths[cell]].lab, sizeof *screen->shown);
    add_jolt(problem, screen, entry, 1);
}

static void fill(Column *column, const Color *colors, const int32_t *candidates) {
    EACH_LANE (lane) {
        const Color *color = &colors[candidates[lane] < 0 ? 0 : candidates[lane]];
        for (int axis = 0; axis < 3; axis++) {
            column->lab[axis][lane] = color->lab[axis];
            column->rank[axis][lane] = color->rank[axis];
        }
    }
}

static void charge_error(const Column *column, const int16_t *ideal, int32_t price, int32_t *restrict costs) {
    EACH_LANE (lane) {
        int32_t l = column->lab[0][lane] - ideal[0];
        int32_t a = column->lab[1][lane] - ideal[1];
        int32_t b = column->lab[2][lane] - ideal[2];
        costs[lane] += price * root(l * l + a * a + b * b);
    }
}

/* For losing the contrast with another entry, which shows `shown`, or the order of their lightness. */
static void charge_link(const Column *column, const int16_t *ideal, const int16_t *other_ideal, const int16_t *shown,
                        int64_t weight, const Prices *prices, int32_t *restrict costs) {
    int32_t l = ideal[0] - other_ideal[0], a = ideal[1] - other_ideal[1], b = ideal[2] - other_ideal[2];
    if (prices->detail) {
        int32_t square = l * l + a * a + b * b;
        int32_t enough = shown[0] * l + shown[1] * a + shown[2] * b + (square + 1) / 2;
        int32_t price = (int32_t)clamp(weight * prices->detail * root(square) >> 16, DEAREST_LINK);
        EACH_LANE (lane) {
            int32_t contrast = column->lab[0][lane] * l + column->lab[1][lane] * a + column->lab[2][lane] * b;
            costs[lane] += contrast < enough ? price : 0;
        }
    }
    if (prices->order && abs(l) > DISTINCT) {
        int32_t price = (int32_t)clamp(weight * prices->order >> 16, DEAREST_LINK), lightness = shown[0];
        EACH_LANE (lane) costs[lane] += (column->lab[0][lane] - lightness) * l < 0 ? price : 0;
    }
}

/* Viterbi's step: the cheapest way into each lane of `next`, and the lane of `last` that it comes from. */
static void advance(const Column *last, Column *restrict next, const int16_t *way, int32_t wobble,
                    const int32_t *room, const Prices *prices, int32_t *restrict sources) {
    int32_t least[3], most[3], jolt[TIERS];
    for (int axis = 0; axis < 3; axis++) {
        least[axis] = way[axis] < 0 ? way[axis] : 0;
        most[axis] = way[axis] > 0 ? way[axis] : 0;
    }
    for (int tier = 0; tier < TIERS; tier++) jolt[tier] = (int32_t)prices->jolt[tier];
    EACH_LANE (to) {
        next->total[to] = IMPOSSIBLE;
        sources[to] = 0;
    }
    for (int from = 0; from < WIDTH; from++) {
        if (last->total[from] == IMPOSSIBLE) continue;
        EACH_LANE (to) {
            int32_t l = next->lab[0][to] - last->lab[0][from];
            int32_t a = next->lab[1][to] - last->lab[1][from];
            int32_t b = next->lab[2][to] - last->lab[2][from];
            int32_t moved = root(l * l + a * a + b * b);
            int32_t total = last->total[from] + wobble * root(a * a + b * b);
            for (int tier = 0; tier < TIERS; tier++) total += jolt[tier] * (moved > room[tier] ? moved - room[tier] : 0);
            int32_t better = total < next->total[to];
            for (int axis = 0; axis < 3; axis++) {
                int32_t step = next->rank[axis][to] - last->rank[axis][from];
                better &= (step >= least[axis]) & (step <= most[axis]);
            }
            next->total[to] = better ? total : next->total[to];
            sources[to] = better ? from : sources[to];
        }
    }
}

/* Adds the lanes' own costs. Totals are kept relative to the cheapest, and capped, so that they can't overflow. */
static void settle(Column *column, const int32_t *candidates, const int32_t *costs) {
    int32_t cheapest = IMPOSSIBLE;
    EACH_LANE (lane) {
        int32_t possible = (column->total[lane] != IMPOSSIBLE) & (candidates[lane] >= 0);
        column->total[lane] = possible ? column->total[lane] + costs[lane] : IMPOSSIBLE;
        cheapest = column->total[lane] < cheapest ? column->total[lane] : cheapest;
    }
    EACH_LANE (lane) {
        int32_t extra = column->total[lane] - cheapest;
        column->total[lane] = column->total[lane] == IMPOSSIBLE ? IMPOSSIBLE : extra < DEAREST ? extra : DEAREST;
    }
}

/* Gives one entry its cheapest path. The screen's jolts are those of all the others. */
ALSO_FOR_AVX2 static void replan(const Problem *problem, const Prices *prices, size_t turn, const Screen *screen,
                                 int32_t (*sources)[WIDTH], int32_t *paths) {
    size_t moments = problem->moments, entry = (size_t)problem->planned[turn];
    const int32_t(*candidates)[WIDTH] = problem->candidates + turn * moments;
    int64_t area = problem->areas[entry];
    const Link *links = problem->links[turn];
    Column columns[2] = {0};

    for (size_t moment = 0; moment < moments; moment++) {
        Column *column = &columns[moment % 2];
        const int16_t *ideal = problem->ideal[entry * moments + moment];
        int32_t costs[WIDTH], room[TIERS];
        fill(column, problem->colors, candidates[moment]);
        memcpy(costs, problem->costs[turn * moments + moment], sizeof costs);
        charge_error(column, ideal, (int32_t)prices->error, costs);
        for (const Link *link = links; link < links + LINKS; link++) {
            if (!link->weight) continue;
            size_t other = (size_t)link->other * moments + moment;
            charge_link(column, ideal, problem->ideal[other], screen->shown[other], link->weight, prices, costs);
        }
        for (int tier = 0; tier < TIERS; tier++)
            room[tier] = (int32_t)clamp((prices->free_jolt[tier] - screen->jolts[moment]) / area, FARTHEST);
        if (moment)
            advance(&columns[1 - moment % 2], column, problem->ways[turn * moments + moment], problem->wobbles[turn],
                    room, prices, sources[moment]);
        settle(column, candidates[moment], costs);
    }

    const int32_t *totals = columns[(moments - 1) % 2].total;
    int lane = 0;
    for (int other = 1; other < WIDTH; other++) lane = totals[other] < totals[lane] ? other : lane;
    if (totals[lane] == IMPOSSIBLE) return;
    for (size_t moment = moments; moment--; lane = sources[moment][lane])
        paths[entry * moments + moment] = candidates[moment][lane];
}

bool sweep(const Problem *problem, const Prices *prices, int32_t *paths) {
    Screen screen = {
        .shown = calloc(problem->entry_count * problem->moments, sizeof *screen.shown),
        .jolts = calloc(problem->moments, sizeof *screen.jolts),
    };
    int32_t(*sources)[WIDTH] = calloc(problem->moments, sizeof *sources);
    bool enough_memory = screen.shown && screen.jolts && sources;
    if (enough_memory) {
        for (size_t entry = 0; entry < problem->entry_count; entry++) show(problem, &screen, entry, paths);
        for (size_t turn = 0; turn < problem->planned_count; turn++) {
            size_t entry = (size_t)problem->planned[turn];
            add_jolt(problem, &screen, entry, -1);
            replan(problem, prices, turn, &screen, sources, paths);
            show(problem, &screen, entry, paths);
        }
    }
    free(screen.shown);
    free(screen.jolts);
    free(sources);
    return enough_memory;
}
