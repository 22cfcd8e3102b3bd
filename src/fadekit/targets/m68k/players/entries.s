;   Out: d0.l  1 from the last frame on, else 0; the Z flag follows it
; Both may change d0, d1, a0 and a1.

	xdef	NAME_start
	xdef	NAME_tick
	even
