/* The loop that every vector kernel shares. Include it after a CPU's primitives.
 *
 * A block is LANES pixels, and so as many vectors as a pixel has bytes. A row is a short block that brings `out` to
 * a vector boundary, then whole blocks, then a short block. */

typedef struct {
    uint8_t *out;
    const uint8_t *a, *b;
    size_t count; /* pixels */
    size_t x, y;  /* in the dither pattern */
    bool stream;
} Block;

/* Vector `i` of `length` bytes; what lies past them is neither read nor written. */
VECTOR V load_vector(const uint8_t *bytes, size_t length, int i) {
    size_t start = (size_t)i * LANES;
    if (length >= start + LANES) return load(bytes + start);
    return length > start ? load_part(bytes + start, length - start) : all16(0);
}

VECTOR void store_vector(Block block, int size, int i, V v) {
    size_t start = (size_t)i * LANES, length = block.count * size;
    if (block.stream) stream(block.out + start, v);
    else if (length >= start + LANES) store(block.out + start, v);
    else if (length > start) store_part(block.out + start, v, length - start);
}

/* The pixels from `out` to a vector boundary, or to just short of one if no pixel starts on it. */
VECTOR size_t lead_in(const uint8_t *out, int size) {
    size_t gap = (0 - (uintptr_t)out) % LANES;
    return size == 3 ? gap * 43 % LANES : gap / size; /* 3 * 43 is 1 modulo 64 */
}

/* Runs the statement `step` for each `block` of the blit. */
#define FOR_EACH_BLOCK(blit, size, source_size, step)                                                                  \
    do {                                                                                                     \
        const Blit j = *(blit);                                                                                \
        for (size_t y = 0; y < j.height; y++) {                                                              \
            uint8_t *out = row_of(j.out, y), *a = row_of(j.a, y), *b = row_of(j.b, y);                       \
            size_t x = 0, part = j.width >= WORTH_ALIGNING * LANES ? lead_in(out, size) : 0;                 \
            bool streams = j.stream && (uintptr_t)(out + part * (size)) % LANES == 0;                        \
            do {                                                                                             \
                if (part) {                                                                                  \
                    Block block = BLOCK_AT(x, size, source_size, part, false);                               \
                    step;                                                                                    \
                }                                                                                            \
                for (x += part; j.width - x >= LANES; x += LANES) {                                          \
                    Block block = BLOCK_AT(x, size, source_size, LANES, streams);                            \
                    step;                                                                                    \
                }                                                                                            \
            } while ((part = j.width - x));                                                                  \
        }                                                                                                    \
        if (j.stream) fence();                                                                               \
    } while (0)

#define BLOCK_AT(at, size, source_size, count, streams) \
    {out + (at) * (size), a + (at) * (source_size), b + (at) * (source_size), count, j.x + (at), j.y + y, streams}

VECTOR V swap_if(bool swap, V words) { return swap ? or_bits(left16(words, 8), right16(words, 8)) : words; }

VECTOR V field(V words, int shift, int depth) {
    V low = shift ? right16(words, shift) : words;
    return shift + depth == 16 ? low : and_bits(low, all16((1 << depth) - 1));
}

/* The vector that starts `i` vectors into an endless row of one pixel. */
VECTOR V repeated(uint32_t pixel, int size, int i) {
    if (size == 4) return all32(pixel);
    uint8_t bytes[LANES + 6];
    for (int at = 0; at < LANES + 2; at += 3) memcpy(bytes + at, &pixel, 4);
    return load(bytes + i * LANES % 3);
}
