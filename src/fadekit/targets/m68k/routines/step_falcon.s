@include step.s@
	cmpi.w	#63,d0
	bls.s	NAME_scale
	moveq	#63,d0
NAME_scale:
	lsl.w	#2,d0			; a channel is the top six bits of its byte
	lsl.w	#2,d1

