/* Color keys. Any kernel runs into a small buffer, and its results are copied out from there with the key respected. */
#include "rule.h"

enum { BUFFER = 8192 }; /* bytes */

INLINE uint32_t read_pixel(const uint8_t *place, int size, bool swap) {
    if (size == 2) return read_word(place, swap);
    if (size == 3) return read_word(place, false) | (uint32_t)place[2] << 16;
    uint32_t pixel;
    memcpy(&pixel, place, 4);
    return pixel;
}

INLINE void copy_out(const Blit blit, Plane results, int size) {
    const uint8_t white[3] = {255, 255, 255};
    const Keys keys = *blit.keys;
    uint32_t color_bits = pack(blit.layout, white, 0), lowest_blue = 1u << blit.layout->shifts[2];
    bool swap = size == 2 && blit.layout->big_endian;
    for (size_t y = 0; y < blit.height; y++) {
        uint8_t *out = row_of(blit.out, y), *from = row_of(blit.a, y), *to = row_of(blit.b, y);
        uint8_t *result = row_of(results, y);
        for (size_t i = 0; i < blit.width * size; i += size) {
            uint32_t a = read_pixel(from + i, size, swap), b = read_pixel(to + i, size, swap);
            uint32_t pixel = read_pixel(result + i, size, swap);
            if ((b & color_bits) == keys.b) pixel = a;
            if ((pixel & color_bits) == keys.out) pixel ^= lowest_blue;
            if ((a & color_bits) == keys.a) pixel = (a & ~color_bits) | keys.out;
            if (size == 2) write_word(result + i, (uint16_t)pixel, swap);
            else memcpy(result + i, &pixel, size);
        }
        memcpy(out, result, blit.width * size);
    }
}

static void run_part(const Tier *tier, const Blit part) {
    uint8_t buffer[BUFFER];
    int size = part.layout->size;
    Blit buffered = part;
    buffered.out = (Plane){buffer, (ptrdiff_t)part.width * size};
    buffered.stream = false;
    run_kernel(tier, buffered);
    if (size == 2) copy_out(part, buffered.out, 2);
    else if (size == 3) copy_out(part, buffered.out, 3);
    else copy_out(part, buffered.out, 4);
}

void run_keyed(const Tier *tier, const Blit *blit) {
    size_t room = BUFFER / blit->layout->size;
    size_t columns = least(blit->width, room), rows = room / columns;
    for (size_t y = 0; y < blit->height; y += rows)
        for (size_t x = 0; x < blit->width; x += columns)
            run_part(tier, cropped(blit, x, y, least(columns, blit->width - x), least(rows, blit->height - y)));
}
