; NAME dims any Super NES colours. Level 0 leaves them as they are, and NAME_LEVELS or more is the plain colour.
; Call it with JSL, in native mode, with registers of any width, after pushing seven words in this order:
;
;     level
;     stride   the distance between colours in words, in both arrays: 1 for a palette
;     count
;     in       its bank, then the rest of its address
;     out      likewise; it may be `in`
;
; Take the 14 bytes off the stack afterwards: it changes them. It keeps the data bank, the direct page and the
; register widths, and changes A, X and Y. It has no variables and writes no hardware register.
; Its tables must lie within one bank.

@include opening.inc@
	.export	NAME

; The direct page is the stack: first this routine's own words,
NAME_red = 1				; the level's three ramps
NAME_green = 3
NAME_blue = 5
NAME_plane = 7				; the art's colours at the level
NAME_twice = 9				; the colour, doubled: that drops its unused bit
NAME_work = 11
NAME_LOCALS = 12
; then the saved registers, the return address and the arguments.
NAME_out = 20
NAME_in = 24
NAME_count = 28
NAME_stride = 30
NAME_level = 32

NAME:
	php
	phb
	phd
	sep	#$20
	.a8
	lda.b	#^NAME_ramps
	pha
	plb
	rep	#$38			; 16-bit registers, binary arithmetic
	.a16
	.i16
	tsc
	sec
	sbc.w	#NAME_LOCALS
	tcs
	tcd

	lda.b	NAME_level
	cmp.w	#NAME_LEVELS
	bcc	NAME_in_range
	lda.w	#NAME_LEVELS
NAME_in_range:
	asl	a
	asl	a
	tay
	lda.w	.loword(NAME_places),y
	adc.w	#.loword(NAME_ramps)	; no sum here carries
	sta.b	NAME_red
	adc.w	#64
	sta.b	NAME_green
	adc.w	#64
	sta.b	NAME_blue
	lda.w	.loword(NAME_places+2),y
	adc.w	#.loword(NAME_ramps)
	sta.b	NAME_plane
	asl.b	NAME_stride
	ldx.w	#0			; X is the colour's offset in both arrays
	lda.b	NAME_count
	beq	NAME_return

NAME_color:
	txy
	lda.b	[NAME_in],y
	asl	a
	sta.b	NAME_twice
@SEARCH@	and.w	#$3E			; a ramp has a word for each value of its channel
	tay
	lda.b	(NAME_red),y
	sta.b	NAME_work
	lda.b	NAME_twice+1
	lsr	a
	lsr	a
	and.w	#$3E
	tay
	lda.b	(NAME_blue),y
	tsb.b	NAME_work
	lda.b	NAME_twice
	asl	a
	asl	a
	asl	a
	xba
	and.w	#$3E
	tay
	lda.b	(NAME_green),y
	ora.b	NAME_work
NAME_store:
	txy
	sta.b	[NAME_out],y
	txa
	clc
	adc.b	NAME_stride
	tax
	dec.b	NAME_count
	bne	NAME_color

NAME_return:
	tsc
	clc
	adc.w	#NAME_LOCALS
	tcs
	pld
	plb
	plp
	rtl

@include closing.inc@
	.only	ca65
.assert ^NAME_ramps = ^(NAME_ramps+@SIZE@-1), lderror, "the tables of NAME cross a bank"
	.endonly
