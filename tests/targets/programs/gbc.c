/* Shows the 32 background colours along the top line, and plays fade.h as docs/machines/gameboy.md says.
   The machine cycles that each of the first calls takes, rounded up, go to the cartridge's RAM. */
#include "fade.h"

__sfr __at(0x04) DIV; /* counts every 64 machine cycles */
__sfr __at(0x40) LCDC;
__sfr __at(0x44) LY;
__sfr __at(0x4F) VBK;
__sfr __at(0x68) BCPS;
__sfr __at(0x69) BCPD;

#define TILE ((volatile uint8_t *)0x8000)
#define MAP ((volatile uint8_t *)0x9800)
#define CYCLES ((volatile uint16_t *)0xA000)

static uint16_t shadow[32];

static void wait_for_blank(void)
{
    while (LY == 144) continue;
    while (LY != 144) continue;
}

static void upload(void)
{
    const uint8_t *byte = (const uint8_t *)shadow;
    uint8_t left = sizeof shadow / 2;

    BCPS = 0x80;
    do {
        BCPD = *byte++;
        BCPD = *byte++;
    } while (--left);
}

void main(void)
{
    uint8_t i;

    wait_for_blank();
    LCDC = 0;
    TILE[0] = 0x33; /* two pixels of each colour */
    TILE[1] = 0x0F;
    for (i = 0; i < 8; ++i) {
        VBK = 0;
        MAP[i] = 0;
        VBK = 1;
        MAP[i] = i;
    }
    LCDC = 0x91;
    for (i = 0; i < 10; ++i) wait_for_blank(); /* the screen shows nothing at first */
    *(volatile uint8_t *)0x0100 = 0x0A; /* enables the RAM */
    fade_start(shadow);
    for (i = 0;;) {
        DIV = 0;
        fade_tick();
        if (i < 3) CYCLES[i++] = 64 * (DIV + 1);
        wait_for_blank();
        upload();
    }
}
