; Takes the player's place in the preview program. Each call uploads what the last one dimmed, and dims the next step
; of script.inc: two words, a palette's address and a level. Level $FFFF ends the script.

	.pushseg
	.bss
shadow:	.res	512
step:	.res	2
	.popseg

	.a8
	.i16
fade_start:
	ldx	#0
	stx	step
	bra	next

fade_tick:
	stz	$2121
	ldx	#$2200
	stx	$4300
	ldx	#shadow
	stx	$4302
	stz	$4304
	ldx	#512
	stx	$4305
	lda	#1
	sta	$420B

next:	rep	#$21
	.a16
	ldx	step
	lda	script+2,x
	bmi	:+
	pha
	pea	1
	pea	256
	pea	0
	lda	script,x
	pha
	pea	0
	pea	shadow
	txa
	adc	#4
	sta	step
	jsl	dim
	tsc
	clc
	adc	#14
	tcs
:	sep	#$20
	.a8
	rtl

.include "script.inc"
.include "dim.s"
