	.ram	NAME_left,1	; words
	.ram	NAME_stride,1
	.ram	NAME_ramp,2	; the level's

@include entry.s@
	push	hl
	push	de
	ld	hl,NAME_left
	ld	[hl],b
	inc	hl
	ld	[hl],c
	call	NAME_prepare
	pop	de
	pop	hl

NAME_next_word:
	ld	a,[hl+]
	ld	c,a
	ld	a,[hl-]
	and	$7F
	ld	b,a
	push	hl
	push	de
	call	NAME_color
	pop	hl
	ld	a,c
	ld	[hl+],a
	ld	a,b
	ld	[hl-],a

	ld	a,[NAME_stride]
	ld	c,a
	ld	b,0
	add	hl,bc
	add	hl,bc
	ld	d,h
	ld	e,l
	pop	hl
	add	hl,bc
	add	hl,bc
	ld	a,[NAME_left]
	dec	a
	ld	[NAME_left],a
	jr	nz,NAME_next_word
	ret

; Stores HL + A * DE at BC. Keeps A.
NAME_store_row:
	push	af
	or	a
	jr	z,NAME_has_row
NAME_next_row:
	add	hl,de
	dec	a
	jr	nz,NAME_next_row
NAME_has_row:
	ld	a,l
	ld	[bc],a
	inc	bc
	ld	a,h
	ld	[bc],a
	pop	af
	ret
