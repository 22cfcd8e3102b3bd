/* Mixes in linear light through the Pairs of light.c. No vector look-up reaches so far, so this is plain C, included
 * once for each instruction set. A run of pixels goes through one loop that makes indices, which the compiler turns
 * into vectors, and another that looks them up. */

enum { RUN = 128 }; /* pixels; a multiple of the dither pattern's width */

typedef struct {
    uint8_t *out;
    const uint8_t *a, *b;
    size_t count;
} Run;

INLINE void pair_bytes(const Blit *blit, Run run, int size) {
    const uint8_t *table = blit->pairs->bytes;
    uint16_t indices[4 * RUN], weight = blit->weights[ALPHA];
    size_t length = run.count * size;
    for (size_t i = 0; i < length; i++) indices[i] = (uint16_t)(run.a[i] << 8 | run.b[i]);
    if (size == 4) /* for alpha's sake; the colors are replaced next */
        for (size_t i = 0; i < length; i++)
            run.out[i] = (uint8_t)blend(indices[i] >> 8, indices[i] & 255, weight, HALF);
    size_t first = first_color(blit->layout);
    UNROLLED for (size_t i = first; i < length; i += size)
        for (int c = 0; c < 3; c++) run.out[i + c] = table[indices[i + c]];
}

INLINE uint16_t pair_index(uint16_t a, uint16_t b, int shift, int depth) {
    return (uint16_t)(level_at(a, shift, depth) << depth | level_at(b, shift, depth));
}

/* `biases` are the run's thresholds, if it is dithered. */
INLINE void pair_words(const Blit *blit, Run run, const uint16_t *biases, int green_depth, bool dither, bool swap) {
    int split = dither && green_depth == 6; /* see scalar.c */
    int shifts[3] = {0, 5 + split, 5 + green_depth}, depths[3] = {5, green_depth - split, 5};
    bool has_lone_bit = split || green_depth == 5; /* outside the three fields */
    int lone = split ? 5 : 15;
    uint16_t lone_weight = blit->weights[split ? 1 : ALPHA];
    const uint16_t(*tables)[64 * 64] = blit->pairs->fields;
    uint16_t fields[3][RUN], lone_bits[RUN];

    for (size_t x = 0; x < run.count; x++) {
        uint16_t a = read_word(run.a + 2 * x, swap), b = read_word(run.b + 2 * x, swap);
        for (int c = 0; c < 3; c++) fields[c][x] = pair_index(a, b, shifts[c], depths[c]);
        uint16_t bias = dither ? 254 - biases[x] : HALF;
        lone_bits[x] = (uint16_t)(blend(level_at(a, lone, 1), level_at(b, lone, 1), lone_weight, bias) << lone);
    }
    if (!dither) {
        UNROLLED for (size_t x = 0; x < run.count; x++) {
            uint16_t word = has_lone_bit ? lone_bits[x] : 0;
            for (int c = 0; c < 3; c++) word |= tables[c][fields[c][x]];
            write_word(run.out + 2 * x, word, swap);
        }
        return;
    }
    UNROLLED for (size_t x = 0; x < run.count; x++)
        for (int c = 0; c < 3; c++) fields[c][x] = tables[0][fields[c][x]];
    for (size_t x = 0; x < run.count; x++) {
        uint16_t word = lone_bits[x];
        for (int c = 0; c < 3; c++) word |= (uint16_t)(fields[c][x] + biases[x]) / 255 << shifts[c];
        write_word(run.out + 2 * x, word, swap);
    }
}

/* Memory would otherwise lie idle during the look-ups. */
INLINE void prefetch_ahead(Run run, int size) {
    for (int ahead = 2 * RUN * size; ahead < 3 * RUN * size; ahead += 64) {
        PREFETCH((uintptr_t)run.a + ahead);
        PREFETCH((uintptr_t)run.b + ahead);
        PREFETCH((uintptr_t)run.out + ahead);
    }
}

INLINE void pair_rows(const Blit blit, int size, int green_depth, bool dither, bool swap) {
    uint8_t color[2 * RUN]; /* a fade comes here only if it is dithered, and so of words */
    uint16_t biases[RUN];
    for (size_t x = 0; x < RUN; x++) write_word(color + 2 * x, (uint16_t)blit.color, swap);
    for (size_t y = 0; y < blit.height; y++) {
        for (size_t x = 0; dither && x < RUN; x += 8)
            memcpy(biases + x, THRESHOLDS[(blit.y + y) % 8] + blit.x % 8, 8 * sizeof *biases);
        for (size_t x = 0; x < blit.width; x += RUN) {
            Run run = {
                .out = row_of(blit.out, y) + x * size,
                .a = row_of(blit.a, y) + x * size,
                .b = blit.operation == FADE ? color : row_of(blit.b, y) + x * size,
                .count = least(RUN, blit.width - x),
            };
            prefetch_ahead(run, size);
            if (size == 2) pair_words(&blit, run, biases, green_depth, dither, swap);
            else pair_bytes(&blit, run, size);
        }
    }
}

INLINE void pair_word_rows(const Blit *blit, int green_depth, bool swap) {
    if (blit->dither) pair_rows(*blit, 2, green_depth, true, swap);
    else pair_rows(*blit, 2, green_depth, false, swap);
}

INLINE void mix_pairs(const Blit *blit) {
    if (blit->layout->size == 4) pair_rows(*blit, 4, 8, false, false);
    else if (blit->layout->size == 3) pair_rows(*blit, 3, 8, false, false);
    else if (blit->layout->big_endian) pair_word_rows(blit, 6, true);
    else if (blit->layout->depths[1] == 6) pair_word_rows(blit, 6, false);
    else pair_word_rows(blit, 5, false);
}
