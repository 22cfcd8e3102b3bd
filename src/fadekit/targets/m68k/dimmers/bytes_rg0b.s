	move.b	0(a4,d3.w),d3		; each byte goes through its ramp
	swap	d3
	move.b	d3,d7
	lsr.w	#8,d3
	move.b	0(a2,d3.w),d3
	lsl.w	#8,d3
	move.b	0(a3,d7.w),d3
	swap	d3
	move.l	d3,(a0)			; one write, since the bus is slow
