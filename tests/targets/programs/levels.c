/* Prints SETTING, and then a brightness register of type WORD after each call of fade.h's player. */
#include <stdio.h>

#include "fade.h"

int main(void)
{
    volatile WORD level = 99;
    int done;

    printf("%d\n", SETTING);
    fade_start(&level);
    do {
        done = fade_tick();
        printf("%d\n", level);
    } while (!done);
    return 0;
}
