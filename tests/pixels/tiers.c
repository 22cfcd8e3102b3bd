/* Runs the same blits through every tier of this CPU, without Python, so that it can run under an emulator.
 * Prints each tier's name and a hash of all that it wrote, and of the bytes around that. */
#include <stdio.h>
#include <stdlib.h>

#include "blit.h"

enum { ROOM = 1 << 18 };
static uint8_t a[ROOM], b[ROOM], out[ROOM], slope[ROOM], tables[3][256];
static uint32_t palette[MAX_ENTRIES + 1];
static uint16_t curve[CURVE_LENGTH];
static Ramp ramp;
static Pairs pairs;
static uint64_t seed, hash;

static uint32_t below(uint32_t limit) {
    seed = seed * 6364136223846793005u + 1442695040888963407u;
    return (uint32_t)(seed >> 33) % limit;
}

static void run(const Tier *tier, const Blit *blit, size_t bytes) {
    run_rows(tier, blit, 0, blit->height);
    for (size_t i = 0; i < bytes; i += 8) {
        uint64_t word;
        memcpy(&word, out + i, 8);
        hash = (hash ^ word ^ hash >> 29) * 0x9E3779B97F4A7C15u;
    }
}

static Blit one_row(Operation operation, const Layout *layout, size_t width) {
    Blit blit = {.operation = operation, .layout = layout, .width = width, .height = 1, .source_size = layout->size};
    blit.out.data = out;
    blit.a.data = blit.mask.data = a;
    blit.b.data = operation == CROSSFADE ? b : a;
    blit.tables = tables;
    blit.palette = palette;
    return blit;
}

static void fill_tables(const Layout *layout) {
    for (int c = 0; c < 3; c++)
        for (int i = 0; i < 256; i++) tables[c][i] = (uint8_t)below(1u << layout->depths[c]);
}

/* Every weight, on every pair of bytes, and on every pair of levels in each field of a word. */
static void every_pair(const Tier *tier, const Layout *layout) {
    size_t bytes = layout->size == 2 ? 2 * 4096 : 65536 + 8;
    for (size_t i = 0; i < bytes; i++) a[i] = (uint8_t)i, b[i] = (uint8_t)(i >> 8);
    for (unsigned i = 0; layout->size == 2 && i < 4096; i++) {
        unsigned from = i % 64, to = i / 64, high = 5 + layout->depths[1];
        uint32_t words[2] = {from % 32 | from << 5 | from % 32 << high, to % 32 | to << 5 | to % 32 << high};
        memcpy(a + 2 * i, words, 2);
        memcpy(b + 2 * i, words + 1, 2);
    }
    for (unsigned weight = 0; weight < 256; weight++) {
        Blit blit = one_row(CROSSFADE, layout, bytes / layout->size);
        memset(blit.weights, weight, 4);
        run(tier, &blit, bytes);
    }
}

static void every_word(const Tier *tier, const Layout *layout) {
    for (size_t i = 0; i < 65536; i++) a[2 * i] = (uint8_t)i, a[2 * i + 1] = (uint8_t)(i >> 8);
    for (int round = 0; round < 6; round++) {
        fill_tables(layout);
        Blit blit = one_row(round % 3 ? FADE : TABLES, layout, 65536);
        memset(blit.weights, below(256), 3);
        blit.color = below(32768);
        blit.dither = round % 3 == 2;
        run(tier, &blit, 2 * 65536);
    }
}

/* One weight, a weight for each channel as in a multiply, or a mask. */
static void any_weights(Blit *blit) {
    static const double softnesses[] = {0, 0.03, 0.1, 0.2, 0.45, 0.6, 1, 5};
    bool fade = blit->operation == FADE;
    if (fade && !below(3)) {
        for (int c = 0; c < 4; c++) blit->weights[c] = (uint8_t)below(256);
        return;
    }
    memset(blit->weights, below(256), fade ? 3 : 4);
    blit->color = pack(blit->layout, a + below(1000), 0);
    blit->dither = blit->layout->size == 2 && below(2);
    if (below(2)) {
        double amount = below(101) / 100.0;
        fill_ramp(&ramp, amount, softnesses[below(8)]);
        blit->ramp = &ramp;
        blit->mask.data = (below(2) ? b : slope) + below(ROOM / 2);
        blit->mask.pitch = (ptrdiff_t)(blit->width + below(2));
    }
    if (!below(6)) blit->curves[0] = blit->curves[1] = curve;
    if (worth_pairs(blit)) {
        fill_pairs(blit, &pairs);
        blit->pairs = &pairs;
    }
}

/* Odd widths, pitches and alignments, in place and not. */
static void any_shape(const Tier *tier, const Layout *layout, Operation operation) {
    Blit blit = one_row(operation, layout, 1 + below(below(8) ? 200 : 12000));
    blit.height = 1 + below(3);
    blit.source_size = operation == EXPAND ? 1 + (int)below(2) : layout->size;
    blit.stream = below(2);
    size_t padding = below(2) ? below(9) : 0;
    size_t pitch = blit.width * layout->size + padding, bytes = pitch * blit.height + 128;
    blit.out = (Plane){out + below(64), (ptrdiff_t)pitch};
    blit.a = (Plane){a + below(64), (ptrdiff_t)(blit.width * blit.source_size)};
    if (operation != EXPAND && below(2)) blit.a = blit.out;
    blit.b = operation == CROSSFADE ? (Plane){b + below(64), (ptrdiff_t)pitch} : blit.a;
    memcpy(out, b + 1000, bytes);

    blit.x = below(8);
    blit.y = below(8);
    if (operation <= CROSSFADE) any_weights(&blit);
    if (operation == TABLES) fill_tables(layout);
    blit.entries = 1 + below(below(3) ? 66 : 300);
    pack_palette(layout, b, blit.entries, 3 + (int)below(2), palette);
    run(tier, &blit, bytes);
}

int main(void) {
    for (const Tier *tier = usable_tiers(); tier->name; tier++) {
        seed = hash = 1;
        memset(out, 0, ROOM);
        for (size_t i = 0; i < ROOM; i++) slope[i] = (uint8_t)(i / 5); /* a mask like a wipe's */
        for (size_t i = 0; i < CURVE_LENGTH; i++) curve[i] = (uint16_t)below(31 * 255);
        for (const Layout *layout = LAYOUTS; layout->name; layout++) {
            for (size_t i = 0; i < ROOM; i++) a[i] = (uint8_t)below(256), b[i] = (uint8_t)below(256);
            for (int round = 0; round < 400; round++) any_shape(tier, layout, (Operation)(round % 4));
            if (layout->size == 2) every_word(tier, layout);
            if (layout->size == 2 || layout == LAYOUTS + 2) every_pair(tier, layout);
        }
        printf("%s %016llx\n", tier->name, (unsigned long long)hash);
    }
    return 0;
}
