/* The straight line, rounded: each channel goes through its ramp for the level. */
static @WORD@ NAME_linear(@WORD@ word, const uint8_t *ramps)
{
    @WORD@ high = ramps[@HIGH@];
    @WORD@ middle = ramps[@MIDDLE@];
    @WORD@ low = ramps[@LOW@];

    return (@WORD@)(@JOINED@);
}

