/* Entry points without arguments, for the C player and dimmer. WORD is defined on the command line. */
#include "dusk.h"
#include "dim.h"

#define SHADOW ((WORD *)0xD000)
#define DIMMED ((WORD *)0xD100)

void start(void) { dusk_start(SHADOW); }
void tick(void) { dusk_tick(); }
void darken(void) { dim(DIMMED, SHADOW, 32, 1, 7); }
