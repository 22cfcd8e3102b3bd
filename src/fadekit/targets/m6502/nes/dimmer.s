; A NES dimmer. Point its output at the shadow palette, and call it once the NMI handler has uploaded that: it would
; take most of the vertical blank. Each routine changes A, X and Y.
;
@include ../dimmer_usage.inc@
@include shadow.s@

	.zp	NAME_in,2
	.zp	NAME_out,2
	.zp	NAME_pointer,2
	.ram	NAME_place,1
	.ram	NAME_stride,1

@include ../dimmer.s@
