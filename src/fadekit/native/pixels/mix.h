/* Fades and crossfades for any vector CPU. Include it after blocks.h. */

VECTOR void mix_byte_block(Block block, int size, bool fade, const V *color, Weights weights) {
    for (int i = 0; i < size; i++) {
        V a = load_vector(block.a, block.count * size, i), b = fade ? color[i] : load_vector(block.b, block.count * size, i);
        store_vector(block, size, i, blend8(a, b, weights));
    }
}

VECTOR void mix_bytes(const Blit *blit, int size, bool fade) {
    uint32_t weight = blit->weight * 0x01010101u;
    if (fade && size == 4) weight &= 0xFFFFFFu << 8 * first_color(blit->layout);
    Weights weights = weights_of(all32(weight));
    V color[4];
    for (int i = 0; i < size; i++) color[i] = repeated(blit->color, size, i);
    FOR_EACH_BLOCK(blit, size, size, mix_byte_block(block, size, fade, color, weights));
}

/* What to add to the word `a` to blend one of its fields toward `b`.
 * Undithered, `weight` is in 32,768ths: for fields of up to six bits, that rounds as 255ths do. */
VECTOR V field_step(V a, V b, int shift, int depth, V weight, bool dither, V bias) {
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
        V a = swap_if(swap, load_vector(block.a, 2 * block.count, i));
        V b = fade ? color : swap_if(swap, load_vector(block.b, 2 * block.count, i));
        V words = add16(a, field_step(a, b, 0, 5, weight, dither, bias));
        words = add16(words, field_step(a, b, 5 + split, green_depth - split, weight, dither, bias));
        words = add16(words, field_step(a, b, 5 + green_depth, 5, weight, dither, bias));
        if (split || (green_depth == 5 && !fade))
            words = add16(words, field_step(a, b, split ? 5 : 15, 1, weight, dither, subtract16(all16(254), bias)));
        store_vector(block, 2, i, swap_if(swap, words));
    }
}

VECTOR void mix_words(const Blit *blit, int green_depth, bool fade, bool dither) {
    unsigned fraction = blit->weight == 255 ? 32767 : (blit->weight * 32768 + 127) / 255;
    V color = all16(blit->color), weight = all16(dither ? blit->weight : fraction);
    bool swap = green_depth == 6 && blit->layout->big_endian;
    FOR_EACH_BLOCK(blit, 2, 2, mix_word_block(block, green_depth, fade, dither, swap, color, weight));
}

VECTOR void mix_layout(const Blit *blit, bool fade) {
    bool six = blit->layout->depths[1] == 6;
    if (blit->layout->size == 4) mix_bytes(blit, 4, fade);
    else if (blit->layout->size == 3) mix_bytes(blit, 3, fade);
    else if (six && blit->dither) mix_words(blit, 6, fade, true);
    else if (six) mix_words(blit, 6, fade, false);
    else if (blit->dither) mix_words(blit, 5, fade, true);
    else mix_words(blit, 5, fade, false);
}

VECTOR void mix(const Blit *blit) {
    if (blit->operation == FADE) mix_layout(blit, true);
    else mix_layout(blit, false);
}
