; Moves the colour in d2 toward d3, each channel where it lies in the word.
NAME_color:
	moveq	#@MOST@,d4			; the channel's mask
	move.w	d0,d5			; the step, in the channel's place
	cmp.w	d4,d5
	bls.s	NAME_channel
	move.w	d4,d5
NAME_channel:
	move.w	d2,d6
	move.w	d3,d7
@include step_limit.s@
	sub.w	d7,d2
	lsl.w	#4,d5
	lsl.w	#4,d4
	cmpi.w	#$1000,d4
	bcs.s	NAME_channel
	rts
