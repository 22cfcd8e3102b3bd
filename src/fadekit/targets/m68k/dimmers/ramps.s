	lea	NAME_begin(pc),a2
	adda.l	#NAME_ramps-NAME_begin,a2	; they may be out of reach of the program counter
	move.w	d2,d3
	mulu.w	#@RAMP_BYTES@,d3
	adda.l	d3,a2			; this level's ramp for the word's highest channel,
	lea	@MIDDLE@(a2),a3		; the middle one
	lea	@LOW@(a2),a4		; and the lowest
	moveq	#0,d7
