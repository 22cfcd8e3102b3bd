	moveq	#15,d4			; each nibble goes through its ramp
	and.b	(a1),d4
	move.b	0(a2,d4.w),d4
	lsl.w	#4,d4
	move.b	1(a1),d7
	moveq	#15,d5
	and.w	d7,d5
	lsr.w	#4,d7
	or.b	0(a3,d7.w),d4
	lsl.w	#4,d4
	or.b	0(a4,d5.w),d4
	move.w	d4,(a0)
