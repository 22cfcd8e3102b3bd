/* Fades and crossfades for any vector CPU. Include it after sweep.h. */

VECTOR void mix_byte_block(Block block, int size, bool fade, const V *color, Weights weights) {
    for (int i = 0; i < size; i++) {
        V a = get(block.a, block.count * size, i), b = fade ? color[i] : get(block.b, block.count * size, i);
        put(block, size, i, blend8(a, b, weights));
    }
}

VECTOR void mix_bytes(const Job *job, int size, bool fade) {
    uint32_t weight = job->weight * 0x01010101u;
    if (fade && size == 4) weight &= 0xFFFFFFu << 8 * first_color(job->layout);
    Weights weights = weights_of(all32(weight));
    V color[4];
    for (int i = 0; i < size; i++) color[i] = repeated(job->color, size, i);
    SWEEP(job, size, size, mix_byte_block(block, size, fade, color, weights));
}

/* What to add to the word `a` to blend one of its fields toward `b`.
 * Undithered, `weight` is in 32,768ths: for fields of up to six bits, that rounds as 255ths do. */
VECTOR V change(V a, V b, int shift, int depth, V weight, bool dither, V bias) {
    V distance = subtract16(field(b, shift, depth), field(a, shift, depth)), moved;
    if (dither) /* 32 more keeps the sum positive */
        moved = subtract16(divide255(add16(multiply16(distance, weight), add16(bias, all16(32 * 255)))), all16(32));
    else
        moved = scale16(distance, weight);
    return shift ? left16(moved, shift) : moved;
}

VECTOR void mix_word_block(Block block, int green_depth, bool fade, bool dither, bool swap, V color, V weight) {
    int split = dither && green_depth == 6; /* see scalar.c */
    V bias = dither ? all128(THRESHOLDS[block.y % 8] + block.x % 8) : all16(0);
    for (int i = 0; i < 2; i++) {
        V a = swap_if(swap, get(block.a, 2 * block.count, i));
        V b = fade ? color : swap_if(swap, get(block.b, 2 * block.count, i));
        V words = add16(a, change(a, b, 0, 5, weight, dither, bias));
        words = add16(words, change(a, b, 5 + split, green_depth - split, weight, dither, bias));
        words = add16(words, change(a, b, 5 + green_depth, 5, weight, dither, bias));
        if (split || (green_depth == 5 && !fade))
            words = add16(words, change(a, b, split ? 5 : 15, 1, weight, dither, subtract16(all16(254), bias)));
        put(block, 2, i, swap_if(swap, words));
    }
}

VECTOR void mix_words(const Job *job, int green_depth, bool fade, bool dither) {
    unsigned fraction = job->weight == 255 ? 32767 : (job->weight * 32768 + 127) / 255;
    V color = all16(job->color), weight = all16(dither ? job->weight : fraction);
    bool swap = green_depth == 6 && job->layout->big_endian;
    SWEEP(job, 2, 2, mix_word_block(block, green_depth, fade, dither, swap, color, weight));
}

VECTOR void mix_layout(const Job *job, bool fade) {
    bool six = job->layout->depths[1] == 6;
    if (job->layout->size == 4) mix_bytes(job, 4, fade);
    else if (job->layout->size == 3) mix_bytes(job, 3, fade);
    else if (six && job->dither) mix_words(job, 6, fade, true);
    else if (six) mix_words(job, 6, fade, false);
    else if (job->dither) mix_words(job, 5, fade, true);
    else mix_words(job, 5, fade, false);
}

VECTOR void mix(const Job *job) {
    if (job->operation == FADE) mix_layout(job, true);
    else mix_layout(job, false);
}
