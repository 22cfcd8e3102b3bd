; A C64 dimmer, which rewrites screen and colour RAM. Each routine changes A, X and Y, and needs I/O at $D000.
;
; NAME_show  Shows the captured picture at level A. Call it on a raster line from 244 to 251.
@include ../dimmer_usage.inc@

	.export	NAME_show

	.zp	NAME_in,2
	.zp	NAME_out,2
@include screen_variables.inc@
	.ram	NAME_place,1
	.ram	NAME_stride,1

NAME_show:
	jsr	NAME_find_level
	jmp	NAME_apply

@include ../dimmer.s@

@include screen.s@
