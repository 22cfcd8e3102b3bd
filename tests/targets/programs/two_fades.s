; With the screen off, calls dusk.s once before its start, plays it, then plays dawn.s. After each call it logs to $7F0000 on:
; the carry, the line that the beam has reached, and all 256 colours, read back. 514 bytes a call.

	.p816
	.zeropage
log:	.res	3
fade:	.res	1
calls:	.res	1

	.code
reset:	clc
	xce
	rep	#$10
	.i16
	ldx	#$1FFF
	txs
	stz	$2133
	lda	#$80
	sta	$2100
	stz	$2121
	ldx	#512
	lda	#$6E
:	sta	$2122			; what no player wrote stays $6E6E
	dex
	bne	:-
	stx	log
	lda	#$7F
	sta	log+2
	lda	#120
	sta	calls
	lda	#0
	ldx	#7
:	sta	f:$7E2000,x		; clear the BSS
	dex
	bpl	:-
	jsl	dusk_tick
	jsr	note
	stz	fade
	jsl	dusk_start
	jsl	dawn_start

frame:	lda	$4212
	bmi	frame
:	lda	$4212
	bpl	:-
	lda	fade
	bne	:+
	jsl	dusk_tick
	bra	:++
:	sep	#$10			; any register width will do
	jsl	dawn_tick
	rep	#$10
:	jsr	note
	dec	calls
	bne	frame
:	bra	:-

note:	lda	$2137			; latch the beam
	lda	#0
	rol	a
	tsb	fade
	sta	[log]
	lda	$213F
	lda	$213D
	ldy	#1
	sta	[log],y
	iny
	stz	$2121
:	lda	$213B
	sta	[log],y
	iny
	cpy	#514
	bne	:-
	rep	#$21
	.a16
	tya
	adc	log
	sta	log
	sep	#$20
	.a8
	rts

.include "dusk.s"
DAWN_CHANNEL = 2
.include "dawn.s"
.include "lorom_header.inc"
