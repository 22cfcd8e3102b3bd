; Call both routines with JSL, in native mode, with registers of any width.
; They keep the data bank, the direct page and the register widths, and change A, X and Y.
; The table must lie within one bank, and the 4 bytes of variables anywhere in RAM.
;
; NAME_start  Rewinds. Writes no register.
; NAME_tick   Call once in each vertical blank; the first call shows frame 0.
;     Returns carry clear while there is more to come, and set from the last frame on.
;     Before NAME_start it does nothing, provided that the program has cleared the variables.

@include opening.inc@
	.export	NAME_start
	.export	NAME_tick

	.ram	NAME_next,2		; the address of the next record
	.ram	NAME_wait,2		; calls until it is due; 0 when stopped

NAME_start:
	php
	rep	#$20
	.a16
	lda.w	#0			; stop first, so that an NMI never finds half a state
	sta.l	NAME_wait
	lda.w	#.loword(NAME+8)	; past the table's header
	sta.l	NAME_next
	lda.w	#1
	sta.l	NAME_wait
	plp
	rtl

NAME_tick:
	php
	rep	#$38			; 16-bit registers, binary arithmetic
	.a16
	.i16
	lda.l	NAME_wait
	beq	NAME_done
	dec	a
	sta.l	NAME_wait
	bne	NAME_playing
