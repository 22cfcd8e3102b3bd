	.ram	NAME_left,1	; words
	.ram	NAME_stride,1
	.ram	NAME_ramp,2	; the level's
	.ram	NAME_plane,2	; from the end of a colour at level 0 to its start at this level

@include loop.s@

; For level A.
NAME_prepare:
	ld	hl,-2
	ld	de,2*@ROWS@
	ld	bc,NAME_plane
	call	NAME_store_row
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
	ld	a,[hl+]
	ld	e,a
	ld	a,[hl+]
	ld	d,a
	ld	a,[hl]
	sub	a,e		; the bucket's rows
	jr	z,NAME_through_ramps
	ld	hl,NAME_planes+1
	add	hl,de
	add	hl,de
	ld	e,a
NAME_compare:
	ld	a,[hl+]
	cp	b
	jr	z,NAME_found
	inc	hl
	dec	e
	jr	nz,NAME_compare
	jr	NAME_through_ramps
NAME_found:
	ld	a,[NAME_plane]
	ld	e,a
	ld	a,[NAME_plane+1]
	ld	d,a
	add	hl,de
	ld	a,[hl+]
	ld	c,a
	ld	b,[hl]
	ret
