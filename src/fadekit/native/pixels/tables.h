/* Per-channel tables for any vector CPU that can look bytes up. Include it after blocks.h.
 *
 * A look-up takes a vector of one channel, but in any order. Across a block's vectors each lane holds each channel
 * once (for 4-byte pixels, once vector i is rotated by i bytes), so selects do the sorting, with no shuffle. */

/* Which of the `size` lane masks finds channel `c` in vector `i`. */
VECTOR int phase(int size, int i, int c) { return size == 4 ? (c + i) % 4 : (c + 2 * LANES * i) % 3; }

VECTOR void lane_masks(V *masks, int size, int first) {
    for (int k = 0; k < size; k++) masks[k] = repeated(0xFFu << 8 * ((k + first) % size), size, 0);
}

VECTOR void table_byte_block(Block block, int size, const Table *tables, const V *masks) {
    V v[4];
    for (int i = 0; i < size; i++) {
        v[i] = load_vector(block.a, block.count * size, i);
        if (size == 4 && i) v[i] = rotate32(v[i], 8 * i);
    }
    V channels[3];
    for (int c = 0; c < 3; c++) {
        V levels = v[0];
        for (int i = 1; i < size; i++) levels = choose(masks[phase(size, i, c)], v[i], levels);
        channels[c] = look_up(tables + c, 256, levels);
    }
    for (int i = 0; i < size; i++) {
        V pixels = size == 4 ? choose(masks[phase(size, i, 0)], channels[0], v[i]) : channels[0];
        for (int c = 1; c < 3; c++) pixels = choose(masks[phase(size, i, c)], channels[c], pixels);
        store_vector(block, size, i, size == 4 && i ? rotate32(pixels, 32 - 8 * i) : pixels);
    }
}

VECTOR void table_bytes(const Blit *blit, int size) {
    Table tables[3];
    V masks[4];
    for (int c = 0; c < 3; c++) load_table(tables + c, 256, blit->tables[c]);
    lane_masks(masks, size, first_color(blit->layout));
    FOR_EACH_BLOCK(blit, size, size, table_byte_block(block, size, tables, masks));
}

/* A field of both vectors shares one look-up: the first in the low bytes, the second in the high. */
VECTOR void table_field(const V *words, V *results, int shift, int depth, const Table *table) {
    V indices = or_bits(field(words[0], shift, depth), left16(field(words[1], shift, depth), 8));
    V levels = look_up(table, 1 << depth, indices);
    for (int i = 0; i < 2; i++) results[i] = or_bits(results[i], left16(field(levels, 8 * i, 8), shift));
}

VECTOR void table_word_block(Block block, int green_depth, bool swap, const Table *tables) {
    V words[2], results[2];
    for (int i = 0; i < 2; i++) {
        words[i] = swap_if(swap, load_vector(block.a, 2 * block.count, i));
        results[i] = and_bits(words[i], all16(green_depth == 5 ? 0x8000 : 0));
    }
    table_field(words, results, 0, 5, tables);
    table_field(words, results, 5, green_depth, tables + 1);
    table_field(words, results, 5 + green_depth, 5, tables + 2);
    for (int i = 0; i < 2; i++) store_vector(block, 2, i, swap_if(swap, results[i]));
}

VECTOR void table_words(const Blit *blit, int green_depth) {
    Table tables[3];
    for (int c = 0; c < 3; c++) load_table(tables + c, c == 1 ? 1 << green_depth : 32, blit->tables[c]);
    bool swap = green_depth == 6 && blit->layout->big_endian;
    FOR_EACH_BLOCK(blit, 2, 2, table_word_block(block, green_depth, swap, tables));
}

VECTOR void apply_tables(const Blit *blit) {
    if (blit->layout->size == 4) table_bytes(blit, 4);
    else if (blit->layout->size == 3) table_bytes(blit, 3);
    else if (blit->layout->depths[1] == 6) table_words(blit, 6);
    else table_words(blit, 5);
}
