#include "blit.h"
#ifdef HAS_X86

#define BITS 256
#define FEATURES NEEDS("avx2")
#define VECTOR INLINE FEATURES
#include "x86.h"

/* A shuffle looks up 16 entries, and gives 0 for a negative index. So each row of 16 is kept XORed with the one
 * before: the rows up to an index's own add up to its entry, and later rows add nothing. That reaches 128 entries. */
typedef struct {
    V rows[16];
} Table;

VECTOR void load_table(Table *table, int entries, const uint8_t *bytes) {
    for (int k = 0; k < entries / 16; k++)
        table->rows[k] = xor_bits(all128(bytes + 16 * k), k % 8 ? all128(bytes + 16 * (k - 1)) : all16(0));
}

VECTOR V look_up(const Table *table, int entries, V indices) {
    V rest = and_bits(indices, all16(0x7F7F)), low = all16(0), high = all16(0);
    for (int k = 0; k < entries / 16 && k < 8; k++, rest = _mm256_sub_epi8(rest, all16(0x1010))) {
        low = xor_bits(low, _mm256_shuffle_epi8(table->rows[k], rest));
        if (entries == 256) high = xor_bits(high, _mm256_shuffle_epi8(table->rows[8 + k], rest));
    }
    return entries == 256 ? _mm256_blendv_epi8(low, high, indices) : low;
}

#include "blocks.h"

#include "mix.h"
#include "tables.h"

FEATURES void mix_avx2(const Blit *blit) { mix(blit); }
FEATURES void tables_avx2(const Blit *blit) { apply_tables(blit); }

#endif
