	ld	c,$47		; BGP, which OBP0 and OBP1 follow
NAME_run:
@include run.s@
	add	a,c
	ld	c,a
NAME_register:
	ld	a,[hl+]
	ldh	[c],a
	inc	c
	dec	b
	jr	nz,NAME_register
	jr	NAME_run
