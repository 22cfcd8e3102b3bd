; Fades a C64 picture through tables of 16 bytes. Each routine changes A, X and Y, and needs I/O at $D000.

@include screen_variables.inc@

@include screen.s@
