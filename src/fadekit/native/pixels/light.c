/* Linear light costs three look-ups and two divisions a channel. At one weight, tables can hold the answers. */
#include "rule.h"

/* A fade to a color treats each channel alone, so it can go through the kernels of apply_tables. */
bool worth_light_tables(const Blit *fade) {
    bool same_everywhere = !fade->ramp && !fade->dither;
    return fade->curves[0] && same_everywhere && fade->width * fade->height > 256;
}

void fill_light_tables(const Blit *fade, uint8_t (*tables)[256]) {
    const Layout *layout = fade->layout;
    unsigned weight = fade->weights[0];
    for (int c = 0; c < 3; c++) {
        unsigned count = 1u << layout->depths[c];
        unsigned end = fade->color >> layout->shifts[c] & (count - 1);
        const uint16_t *curve = fade->curves[c % 2];
        uint8_t *table = tables[place_of(layout, c)];
        memset(table, 0, 256);
        for (unsigned level = 0; level < count; level++)
            table[level] = (uint8_t)blend_light(level, end, weight, HALF, curve);
    }
}

/* Filling the pairs takes about as long as mixing this many pixels without them. */
bool worth_pairs(const Blit *blit) {
    size_t break_even = blit->layout->size == 2 ? 2500 : 25000;
    bool needs_pairs = blit->operation == CROSSFADE || blit->dither; /* other fades have light tables */
    return blit->curves[0] && !blit->ramp && needs_pairs && blit->width * blit->height > break_even;
}

static void fill_byte_pairs(uint8_t *table, unsigned weight, const uint16_t *curve) {
    for (unsigned a = 0; a < 256; a++)
        for (unsigned b = 0; b < 256; b++) table[a << 8 | b] = (uint8_t)blend_light(a, b, weight, HALF, curve);
}

/* Each entry is a level, in its place in the word. */
static void fill_field_pairs(uint16_t *table, int shift, int depth, unsigned weight, const uint16_t *curve) {
    for (unsigned a = 0; a < 1u << depth; a++)
        for (unsigned b = 0; b < 1u << depth; b++)
            table[a << depth | b] = (uint16_t)(blend_light(a, b, weight, HALF, curve) << shift);
}

/* Dithered fields all have five bits, so one table serves them. Its levels are in 255ths, to be rounded later. */
static void fill_fine_pairs(uint16_t *table, unsigned weight, const uint16_t *curve) {
    for (unsigned a = 0; a < 32; a++)
        for (unsigned b = 0; b < 32; b++) table[a << 5 | b] = fine_light(a, b, weight, curve);
}

void fill_pairs(const Blit *blit, Pairs *pairs) {
    int green_depth = blit->layout->depths[1];
    unsigned weight = blit->weights[0];
    if (blit->layout->size > 2) {
        fill_byte_pairs(pairs->bytes, weight, blit->curves[0]);
    } else if (blit->dither) {
        fill_fine_pairs(pairs->fields[0], weight, blit->curves[0]);
    } else {
        fill_field_pairs(pairs->fields[0], 0, 5, weight, blit->curves[0]);
        fill_field_pairs(pairs->fields[1], 5, green_depth, weight, blit->curves[1]);
        fill_field_pairs(pairs->fields[2], 5 + green_depth, 5, weight, blit->curves[0]);
    }
}
