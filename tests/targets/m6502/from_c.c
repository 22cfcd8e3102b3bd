/* Calls the NES player and dimmer as a C program would, and prints the shadow palette after each call. */
#include <stdint.h>
#include <stdio.h>

extern uint8_t dusk_shadow[32];
void dusk_start(void);
uint8_t dusk_tick(void);
void __fastcall__ dim(uint8_t *out, const uint8_t *in, uint8_t count, uint8_t stride, uint8_t level);

static uint8_t dimmed[32];

int main(void)
{
    uint8_t done;

    dusk_start();
    do {
        done = dusk_tick();
        fwrite(dusk_shadow, 1, 32, stdout);
    } while (!done);
    dim(dimmed, dusk_shadow, 15, 2, 5);
    fwrite(dimmed, 1, 32, stdout);
    return 0;
}
