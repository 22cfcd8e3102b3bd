	ld	hl,NAME_ramp
	ld	a,[hl+]
	ld	d,[hl]
	ld	e,a

	ld	h,b		; green
	ld	l,c
	.rept	3
	add	hl,hl
	.endr
	ld	a,h
	and	31
	add	a,@MIDDLE@
@include look_up.s@
	swap	a
	rlca			; each bit now has its place in one byte of the word or the other
	push	af

	ld	a,b		; blue
	rrca
	rrca
	and	31
@include look_up.s@
	add	a,a
	add	a,a
	ld	b,a

	ld	a,c		; red
	and	31
	add	a,@LOW@
@include look_up.s@
	ld	c,a

	pop	de
	ld	a,d
	and	$E0
	or	c
	ld	c,a
	ld	a,d
	and	3
	or	b
	ld	b,a
	ret
