@include dimmer.h@
/* A word is a whole register of four shades. So is a level's plane: what that level makes of shades 0 to 3. */
void NAME(uint8_t *out, const uint8_t *in, uint16_t count, uint16_t stride, uint8_t level)
{
    uint8_t plane = NAME_planes[level < NAME_LEVELS ? level : NAME_LEVELS][0];

    if (count == 0) return;
    for (;; in += stride, out += stride) {
        uint8_t word = *in, left;
        for (left = 4; left != 0; --left) { /* a shade leaves at the top, and comes back dimmed at the bottom */
            uint8_t place = (uint8_t)(word >> 5 & 6);
            word = (uint8_t)(word << 2 | (plane >> place & 3));
        }
        *out = word;
        if (--count == 0) return;
    }
}
