	ld	a,[hl+]
	ld	b,a		; the count
	add	a,a
	jr	c,NAME_uploaded
	ld	a,[hl+]		; the skip
