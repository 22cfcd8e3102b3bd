	ld	e,(hl)
	inc	hl
	ld	d,(hl)
	inc	hl
	ld	a,(hl)
	sub	e		; the bucket's rows
	jr	z,NAME_through_ramps
	ld	hl,NAME_planes+1
	add	hl,de
	add	hl,de
	ld	e,a
	ld	a,b
NAME_compare:
	cp	(hl)
	jr	z,NAME_found
	inc	hl
	inc	hl
	dec	e
	jr	nz,NAME_compare
	jr	NAME_through_ramps
NAME_found:
	ld	de,(NAME_plane)
	add	hl,de
	ld	b,(hl)
	dec	hl
	ld	c,(hl)
	ret
