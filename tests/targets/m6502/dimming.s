; Stands in for the player in the NES preview. It dims on a script: for each frame, 32 colours and a level.

	.include "dim.s"

FADE_SHADOW = dim_shadow
fade_upload = dim_upload
fade_pointer = dim_pointer

fade_start:
	lda	#<script
	sta	dim_in
	lda	#>script
	sta	dim_in+1
	lda	#<dim_shadow
	sta	dim_out
	lda	#>dim_shadow
	sta	dim_out+1
	rts

fade_tick:
	ldy	#32
	lda	(dim_in),y
	bmi	:+
	ldx	#32
	ldy	#1
	jsr	dim
	lda	dim_in
	clc
	adc	#33
	sta	dim_in
	bcc	:+
	inc	dim_in+1
:	rts

script:	.incbin	"script.bin"
	.res	33,$FF
