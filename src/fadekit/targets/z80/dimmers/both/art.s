	.ram	NAME_plane,2	; from a colour found at level 0 to the same at this level
@LOOP@

; For level A.
NAME_prepare:
@PREPARE_PLANE@
@PREPARE_RAMP@

; Dims BC, a channel at a time.
NAME_through_ramps:
@RAMPS@

; Dims BC. A bucket's colours all have the same low byte.
NAME_color:
	ld	a,b
	and	@BUCKET_HIGH@
	ld	h,a
	ld	l,c
	add	hl,hl
	ld	de,NAME_starts
	add	hl,de
@SEARCH@
