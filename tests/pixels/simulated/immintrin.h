/* Stands in for the compiler's header, so that the AVX-512 kernels run on any CPU with AVX2. SIMDe models most of
 * their instructions, and the rest are here. */
#ifndef SIMULATED_H
#define SIMULATED_H

#include_next <immintrin.h>
#define SIMDE_ENABLE_NATIVE_ALIASES
#include <simde/x86/avx512.h>

static inline simde__m512i load_masked(uint64_t lanes, const uint8_t *from) {
    uint8_t bytes[64];
    for (int i = 0; i < 64; i++) bytes[i] = lanes >> i & 1 ? from[i] : 0;
    return simde_mm512_loadu_si512(bytes);
}

static inline void store_masked(uint8_t *to, uint64_t lanes, simde__m512i v) {
    uint8_t bytes[64];
    simde_mm512_storeu_si512(bytes, v);
    for (int i = 0; i < 64; i++)
        if (lanes >> i & 1) to[i] = bytes[i];
}

static inline void store_aligned(void *to, simde__m512i v) {
    if ((uintptr_t)to % 64) abort();
    simde_mm512_storeu_si512(to, v);
}

static inline simde__m512i multiply_high(simde__m512i a, simde__m512i b) {
    uint16_t left[32], right[32];
    simde_mm512_storeu_si512(left, a);
    simde_mm512_storeu_si512(right, b);
    for (int i = 0; i < 32; i++) left[i] = (uint16_t)((uint32_t)left[i] * right[i] >> 16);
    return simde_mm512_loadu_si512(left);
}

#define _mm512_maskz_loadu_epi8 load_masked
#define _mm512_mask_storeu_epi8 store_masked
#define _mm512_stream_si512 store_aligned
#define _mm512_mulhi_epu16 multiply_high

#endif
