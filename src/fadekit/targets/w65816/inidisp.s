; A Super NES brightness player. Each write to INIDISP also ends a forced blank.
; If the program copies a variable to INIDISP on every frame, define NAME_INIDISP as that variable's address.

	.default	NAME_INIDISP,$2100

@include player_start.inc@

	phb
	lda.l	NAME_next
	tay
	sep	#$20
	.a8
	lda.b	#^NAME
	pha
	plb

NAME_record:
	lda.w	0,y			; a run is a count of 1, a skip of 0 and the level
	bmi	NAME_pause
	lda.w	2,y
	sta.l	NAME_INIDISP
	iny
	iny
	iny
	bra	NAME_record

NAME_pause:
@include player_wait.inc@
