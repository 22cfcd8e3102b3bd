	.ram	NAME_left,1	; words
	.ram	NAME_stride,2	; in bytes
	.ram	NAME_ramp,2	; the level's

@include loop.s@

; For level A.
NAME_prepare:
@include prepare_ramp.s@

; Dims BC, a channel at a time.
NAME_color:
@include ramps.s@
