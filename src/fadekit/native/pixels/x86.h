/* The vector primitives of AVX2 or AVX-512. Define BITS (256 or 512) and VECTOR first. */
#include <immintrin.h>

#if BITS == 512
typedef __m512i V;
#define MM(name) _mm512_##name
#define WHOLE(name) _mm512_##name##_si512
enum { LANES = 64, WORTH_ALIGNING = 4 };

VECTOR __mmask64 first_lanes(size_t count) { return ((uint64_t)1 << count) - 1; }
VECTOR V load_part(const uint8_t *from, size_t count) { return _mm512_maskz_loadu_epi8(first_lanes(count), from); }
VECTOR void store_part(uint8_t *to, V v, size_t count) { _mm512_mask_storeu_epi8(to, first_lanes(count), v); }
VECTOR V all128(const void *from) { return _mm512_broadcast_i32x4(_mm_loadu_si128(from)); }
VECTOR V choose(V mask, V set, V clear) { return _mm512_ternarylogic_epi32(clear, set, mask, 0xD8); }
VECTOR bool is_zero(V v) { return !_mm512_test_epi32_mask(v, v); }
VECTOR V rotate32(V v, int bits) { return _mm512_rolv_epi32(v, _mm512_set1_epi32(bits)); }
#else
typedef __m256i V;
#define MM(name) _mm256_##name
#define WHOLE(name) _mm256_##name##_si256
enum { LANES = 32, WORTH_ALIGNING = 32 };

#include "partial.h"
VECTOR V all128(const void *from) { return _mm256_broadcastsi128_si256(_mm_loadu_si128(from)); }
VECTOR V choose(V mask, V set, V clear) { return _mm256_blendv_epi8(clear, set, mask); }
VECTOR bool is_zero(V v) { return _mm256_testz_si256(v, v); }
VECTOR V rotate32(V v, int bits) { return WHOLE(or)(MM(slli_epi32)(v, bits), MM(srli_epi32)(v, 32 - bits)); }
#endif

VECTOR V load(const uint8_t *from) { return WHOLE(loadu)((const void *)from); }
VECTOR void store(uint8_t *to, V v) { WHOLE(storeu)((void *)to, v); }
VECTOR void stream(uint8_t *to, V v) { WHOLE(stream)((void *)to, v); }
VECTOR void fence(void) { _mm_sfence(); }

VECTOR V all8(unsigned value) { return MM(set1_epi8)((char)value); }
VECTOR V all16(unsigned value) { return MM(set1_epi16)((short)value); }
VECTOR V all32(uint32_t value) { return MM(set1_epi32)((int)value); }
VECTOR V and_bits(V a, V b) { return WHOLE(and)(a, b); }
VECTOR V or_bits(V a, V b) { return WHOLE(or)(a, b); }
VECTOR V xor_bits(V a, V b) { return WHOLE(xor)(a, b); }
VECTOR V left16(V v, int bits) { return MM(slli_epi16)(v, bits); }
VECTOR V right16(V v, int bits) { return MM(srli_epi16)(v, bits); }
VECTOR V add16(V a, V b) { return MM(add_epi16)(a, b); }
VECTOR V subtract16(V a, V b) { return MM(sub_epi16)(a, b); }
VECTOR V subtract_to_zero8(V a, V b) { return MM(subs_epu8)(a, b); }
VECTOR V multiply16(V a, V b) { return MM(mullo_epi16)(a, b); }
VECTOR V scale16(V v, V fraction) { return MM(mulhrs_epi16)(v, fraction); } /* signed; rounds v * fraction / 32768 */
VECTOR V divide255(V v) { return MM(mulhi_epu16)(add16(v, all16(1)), all16(257)); }

VECTOR V swap16(V v) {
    static const uint8_t neighbors[16] = {1, 0, 3, 2, 5, 4, 7, 6, 9, 8, 11, 10, 13, 12, 15, 14};
    return MM(shuffle_epi8)(v, all128(neighbors));
}

/* Items of a and b by turns, from the low (0) or high half of each 16-byte group. */
VECTOR V interleave8(V a, V b, int half) { return half ? MM(unpackhi_epi8)(a, b) : MM(unpacklo_epi8)(a, b); }
VECTOR V interleave16(V a, V b, int half) { return half ? MM(unpackhi_epi16)(a, b) : MM(unpacklo_epi16)(a, b); }

typedef struct {
    V low, high; /* the pairs (255 - w, w), in the order that unpacking gives */
} Weights;

VECTOR Weights weights_of(V bytes) {
    V rest = xor_bits(bytes, all16(0xFFFF));
    return (Weights){MM(unpacklo_epi8)(rest, bytes), MM(unpackhi_epi8)(rest, bytes)};
}

/* (a * (255 - w) + b * w + 127) / 255. The multiply takes signed pixels, so they go in 128 lower. */
VECTOR V blend8(V a, V b, Weights weights) {
    V sign = all16(0x8080), bias = all16(128 * 255 + 127);
    a = xor_bits(a, sign);
    b = xor_bits(b, sign);
    V low = MM(maddubs_epi16)(weights.low, MM(unpacklo_epi8)(a, b));
    V high = MM(maddubs_epi16)(weights.high, MM(unpackhi_epi8)(a, b));
    return MM(packus_epi16)(divide255(add16(low, bias)), divide255(add16(high, bias)));
}
