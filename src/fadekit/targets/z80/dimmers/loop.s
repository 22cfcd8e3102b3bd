	.ram	NAME_left,1	; words
	.ram	NAME_stride,2	; in bytes
	.ram	NAME_ramp,2	; the level's

@include entry.s@
	ld	hl,NAME_left
	ld	(hl),b
	ld	l,c
	ld	h,0
	add	hl,hl
	ld	(NAME_stride),hl
	call	NAME_prepare

NAME_next_word:
	ld	c,(ix+0)
	ld	a,(ix+1)
	and	$0F
	ld	b,a
	call	NAME_color
	ld	(iy+0),c
	ld	(iy+1),b
	ld	de,(NAME_stride)
	add	ix,de
	add	iy,de
	ld	hl,NAME_left
	dec	(hl)
	jr	nz,NAME_next_word
	ret

; Adds A * DE to HL. Keeps A.
NAME_add_rows:
	or	a
	ret	z
	ld	b,a
NAME_next_row:
	add	hl,de
	djnz	NAME_next_row
	ret
