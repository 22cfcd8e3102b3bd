/* A mask as a source of weights, for any vector CPU that can look bytes up. Include it between blocks.h and mix.h. */
#define MASKS_H

/* Only the sloping part of the ramp is looked up, so a sharp edge costs less than a soft one. */
typedef struct {
    Table slope;
    V start, end;
    bool starts_full, ends_empty; /* whether the weight is 255 at the start, and 0 at the end */
    int length;
    V pixels[4]; /* for each vector of a block, the pixel that each byte belongs to */
} Mask;

VECTOR void load_mask(Mask *mask, const Blit *blit, int size) {
    const Ramp *ramp = blit->ramp;
    unsigned end = (unsigned)least(ramp->start + ramp->length, 255);
    mask->start = all8(ramp->start);
    mask->end = all8(end);
    mask->starts_full = ramp->weights[ramp->start] == 255;
    mask->ends_empty = ramp->weights[end] == 0;
    mask->length = SHORT_TABLES ? 32 : 256;
    while (mask->length < ramp->length) mask->length *= 2;
    load_table(&mask->slope, mask->length, ramp->weights + ramp->start);
    uint8_t pixels[4 * LANES];
    for (int pixel = 0; pixel < LANES; pixel++) memset(pixels + pixel * size, pixel, size);
    for (int i = 0; i < size; i++) mask->pixels[i] = load(pixels + i * LANES);
}

/* Most blocks of a wipe or an iris lie wholly on one side of its edge. Copies such a block, and says if it did. */
VECTOR bool copy_if_unmixed(const Mask *mask, Block block, int size, bool fade) {
    V values = load_vector(block.mask, block.count, 0);
    bool all_a = is_zero(subtract_to_zero8(mask->end, values)) && mask->ends_empty;
    bool all_b = !fade && is_zero(subtract_to_zero8(values, mask->start)) && mask->starts_full;
    if (!all_a && !all_b) return false;
    const uint8_t *source = all_a ? block.a : block.b;
    if (source != block.out)
        for (int i = 0; i < size; i++) store_vector(block, size, i, load_vector(source, block.count * size, i));
    return true;
}

/* A weight for each pixel of the block. A look-up is far quicker if its length is a constant. */
VECTOR V mask_weights(const Mask *mask, Block block) {
    V values = load_vector(block.mask, block.count, 0);
    V steps = subtract_to_zero8(values, mask->start);
    if (!SHORT_TABLES || RARELY(mask->length == 256)) return look_up(&mask->slope, 256, steps);
    if (RARELY(mask->length == 128)) return look_up(&mask->slope, 128, steps);
    if (RARELY(mask->length == 64)) return look_up(&mask->slope, 64, steps);
    return look_up(&mask->slope, 32, steps);
}

/* A weight for each byte of the block's vector `i`. */
VECTOR V spread(const Mask *mask, V weights, int size, int i) {
    int first = i * LANES / size, last = (i * LANES + LANES - 1) / size;
    return reorder_few(weights, mask->pixels[i], first, last);
}
