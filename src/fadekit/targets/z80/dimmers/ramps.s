	ld	de,(NAME_ramp)
	ld	l,b		; blue
	ld	h,0
	add	hl,de
	ld	b,(hl)

	ld	a,c		; red
	and	15
	add	a,@LOW@
	ld	l,a
	ld	h,0
	add	hl,de
	ld	a,c
	ld	c,(hl)

	.rept	4
	rrca
	.endr
	and	15		; green
	add	a,@MIDDLE@
	ld	l,a
	ld	h,0
	add	hl,de
	ld	a,(hl)
	.rept	4
	add	a,a
	.endr
	or	c
	ld	c,a
	ret
