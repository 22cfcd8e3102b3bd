	ld	a,[hl+]
	ldh	[c],a
	ld	a,[hl+]
	ldh	[c],a
	dec	b
