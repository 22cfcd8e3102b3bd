	.ram	NAME_left,1	; words
	.ram	NAME_stride,2	; in bytes
	.ram	NAME_ramp,2	; the level's
	.ram	NAME_plane,2	; from a colour at level 0 to the same at this level

@include loop.s@

; For level A.
NAME_prepare:
	ld	hl,0
	ld	de,2*@ROWS@
	call	NAME_add_rows
	ld	(NAME_plane),hl
@include prepare_ramp.s@

; Dims BC, a channel at a time.
NAME_through_ramps:
@include ramps.s@

; Dims BC. A bucket's colours all have the same low byte.
NAME_color:
	ld	a,b
	and	@BUCKET_HIGH@
	ld	h,a
	ld	l,c
	add	hl,hl
	ld	de,NAME_starts
	add	hl,de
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
