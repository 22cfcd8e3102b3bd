	xba				; a wait is big-endian
	lda.w	1,y
	plb
	rep	#$20
	.a16
	and.w	#$7FFF			; a wait of 0 is the end
	sta.l	NAME_wait
	beq	NAME_done
	iny
	iny
	tya
	sta.l	NAME_next
NAME_playing:
	plp
	clc
	rtl

NAME_done:
	plp
	sec
	rtl

@include closing.inc@
	.only	ca65
.assert ^NAME = ^(NAME+NAME_BYTES-1), lderror, "the table of NAME crosses a bank"
	.endonly
