@include rig.s@

; Fills the registers with $EE. Ticks before a start; then starts and ticks @CALLS@ times, twice over.
main:
	ld	a,$80
	ldh	[$FF68],a
	ldh	[$FF6A],a
	ld	a,$EE
	ldh	[$FF47],a
	ldh	[$FF48],a
	ldh	[$FF49],a
	ld	b,64
fill:
	ldh	[$FF69],a
	ldh	[$FF6B],a
	dec	b
	jr	nz,fill
	call	tick
	call	play
	call	play
finished:
	jr	finished

play:
	call	NAME_start
	call	put_state
	ld	bc,@CALLS@
again:
	push	bc
	call	tick
	pop	bc
	dec	bc
	ld	a,b
	or	c
	jr	nz,again
	ret

tick:
	xor	a
	ldh	[$FF04],a
	ldh	[$FF05],a
	call	NAME_tick

; The outcome, BGP, OBP0 and OBP1, and all of the colour RAM.
put_state:
	call	put_outcome
	ldh	a,[$FF47]
	call	put
	ldh	a,[$FF48]
	call	put
	ldh	a,[$FF49]
	call	put
	ld	c,$68
	call	put_colors
	ld	c,$6A
put_colors:
	ld	b,0
next_byte:
	ld	a,b
	ldh	[c],a
	inc	c
	ldh	a,[c]
	dec	c
	call	put
	inc	b
	bit	6,b
	jr	z,next_byte
	ret
