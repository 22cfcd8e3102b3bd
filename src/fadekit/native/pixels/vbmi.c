/* Look-ups with AVX-512 VBMI, whose byte permutes hold a whole table in four registers. */
#include "blit.h"
#ifdef HAS_X86

#define BITS 512
#define FEATURES NEEDS("avx512f,avx512bw,avx512vbmi")
#define VECTOR INLINE FEATURES
#include "x86.h"

typedef struct {
    V rows[4];
} Table;

VECTOR void load_table(Table *table, int entries, const uint8_t *bytes) {
    for (int k = 0; k < entries / 64; k++) table->rows[k] = load(bytes + 64 * k);
}

VECTOR V look_up(const Table *table, int entries, V indices) {
    if (entries <= 64) return _mm512_permutexvar_epi8(indices, table->rows[0]);
    V low = _mm512_permutex2var_epi8(table->rows[0], indices, table->rows[1]);
    V high = _mm512_permutex2var_epi8(table->rows[2], indices, table->rows[3]);
    return _mm512_mask_blend_epi8(_mm512_movepi8_mask(indices), low, high);
}

#include "blocks.h"

#include "tables.h"

FEATURES void tables_vbmi(const Blit *blit) { apply_tables(blit); }

/* Each byte of a pixel has its own table. The indices are first put in the order that makes it cheap to join the
 * bytes: by selects, as in tables.h, for 3, and by unpacking, which stays within 16-byte groups, for 2 and 4. */
VECTOR int pixel_in_lane(int size, int c, int lane) {
    if (size == 3) return ((c + 2 * lane) % 3 * LANES + lane) / 3;
    int run = 16 / size;
    return lane % 16 / run * (LANES / size) + lane / 16 * run + lane % run;
}

VECTOR void expand_block(Block block, int size, const Table *tables, const V *orders, const V *masks) {
    V indices = load_vector(block.a, block.count, 0), bytes[4];
    for (int c = 0; c < size; c++)
        bytes[c] = look_up(tables + c, 256, _mm512_permutexvar_epi8(orders[size == 3 ? c : 0], indices));
    if (size == 3) {
        for (int i = 0; i < 3; i++) {
            V rest = choose(masks[phase(3, i, 1)], bytes[1], bytes[2]);
            store_vector(block, 3, i, choose(masks[phase(3, i, 0)], bytes[0], rest));
        }
        return;
    }
    for (int half = 0; half < 2; half++) {
        V low = half ? _mm512_unpackhi_epi8(bytes[0], bytes[1]) : _mm512_unpacklo_epi8(bytes[0], bytes[1]);
        if (size == 2) {
            store_vector(block, 2, half, low);
            continue;
        }
        V high = half ? _mm512_unpackhi_epi8(bytes[2], bytes[3]) : _mm512_unpacklo_epi8(bytes[2], bytes[3]);
        store_vector(block, 4, 2 * half, _mm512_unpacklo_epi16(low, high));
        store_vector(block, 4, 2 * half + 1, _mm512_unpackhi_epi16(low, high));
    }
}

VECTOR void expand(const Blit *blit, int size) {
    Table tables[4];
    V orders[3], masks[3];
    uint8_t bytes[256];
    for (int c = 0; c < size; c++) {
        for (int i = 0; i < 256; i++) bytes[i] = (uint8_t)(blit->palette[i] >> 8 * c);
        load_table(tables + c, 256, bytes);
    }
    for (int c = 0; c < (size == 3 ? 3 : 1); c++) {
        for (int lane = 0; lane < LANES; lane++) bytes[lane] = (uint8_t)pixel_in_lane(size, c, lane);
        orders[c] = load(bytes);
    }
    if (size == 3) lane_masks(masks, 3, 0);
    FOR_EACH_BLOCK(blit, size, 1, expand_block(block, size, tables, orders, masks));
}

FEATURES void expand_vbmi(const Blit *blit) {
    if (blit->layout->size == 2) expand(blit, 2);
    else if (blit->layout->size == 3) expand(blit, 3);
    else expand(blit, 4);
}

#endif
