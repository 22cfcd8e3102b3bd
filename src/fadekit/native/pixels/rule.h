/* The rule for one channel, in plain C. */
#include "blit.h"

enum { HALF = 127 }; /* the bias that rounds to the nearest level */

INLINE uint16_t read_word(const uint8_t *place, bool swap) {
    uint16_t word;
    memcpy(&word, place, 2);
    return swap ? (uint16_t)swap_bytes(word) : word;
}

INLINE void write_word(uint8_t *place, uint16_t word, bool swap) {
    if (swap) word = (uint16_t)swap_bytes(word);
    memcpy(place, &word, 2);
}

INLINE uint16_t level_at(uint16_t word, int shift, int depth) { return word >> shift & ((1 << depth) - 1); }

/* The sum fits 16 bits. Saying so lets a compiler use narrow vector lanes. */
INLINE uint16_t blend(uint16_t a, uint16_t b, uint16_t w, uint16_t bias) {
    return (uint16_t)(a * (255 - w) + b * w + bias) / 255;
}

/* The level of the mixed light, in 255ths. */
INLINE uint16_t fine_light(unsigned a, unsigned b, unsigned w, const uint16_t *curve) {
    unsigned light = (curve[a] * (255 - w) + curve[b] * w + HALF) / 255;
    return curve[CURVE_ENCODE + light];
}

INLINE uint16_t blend_light(unsigned a, unsigned b, unsigned w, unsigned bias, const uint16_t *curve) {
    return (uint16_t)((fine_light(a, b, w, curve) + bias) / 255);
}
