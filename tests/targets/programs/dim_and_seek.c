/* Dims `colors` to each level, then seeks about a fade, and leaves every palette in `results`. */
#include <stdint.h>

#include "dim.h"
#include "dusk.h"
#include "given.h"
#include "seek.h"

enum { COLORS = sizeof colors / sizeof *colors, LEVELS = DIM_LEVELS + 2, FRAMES = 4 };
#ifdef __SDCC
static __at(0xA000) word results[LEVELS * COLORS + FRAMES * DUSK_ENTRIES]; /* in a Game Boy cartridge's RAM */
#else
#include <stdio.h>
static word results[LEVELS * COLORS + FRAMES * DUSK_ENTRIES];
#endif

static const uint32_t frames[FRAMES] = {0xFFFFFFFF, 199999, 65534, 70000};
static word shadow[DUSK_ENTRIES];
static seek_state state;

int main(void)
{
    word *next = results;
    uint8_t i, entry;

#ifdef __SDCC
    *(volatile uint8_t *)0x0100 = 0x0A; /* enables that RAM */
#endif
    for (i = 0; i < LEVELS; ++i, next += COLORS) dim(next, colors, COLORS, 1, i);
    seek_open(&state, dusk, shadow);
    for (i = 0; i < FRAMES; ++i) {
        seek_show(&state, frames[i]);
        for (entry = 0; entry < DUSK_ENTRIES; ++entry) *next++ = shadow[entry];
    }
#ifdef __SDCC
    for (;;) continue;
#else
    return !fwrite(results, sizeof results, 1, stdout);
#endif
}
