/* A dimmer. It defines a function, so include it in one source file only.
 *
 * NAME writes `count` colours of `in` to `out`, as they are at `level`: 0 leaves them unchanged, and NAME_LEVELS or
 * more gives the plain colour. `stride` is the distance between colours in words, in both arrays: 1 for a palette,
 * 2 for a copper list. Words between are left alone. `out` may be `in`. Unused bits are ignored, and come out as 0.
 */
void NAME(@WORD@ *out, const @WORD@ *in, uint16_t count, uint16_t stride, uint8_t level);

