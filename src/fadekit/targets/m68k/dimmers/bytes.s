	moveq	#0,d4			; each byte goes through its ramp
	move.b	@HIGH_BYTE@(a1),d7
	move.b	0(a2,d7.w),d4
	lsl.w	#8,d4
	move.b	@MIDDLE_BYTE@(a1),d7
	move.b	0(a3,d7.w),d4
	rept	@GAP@
	lsl.l	#8,d4
	endr
	move.b	3(a1),d7
	move.b	0(a4,d7.w),d4
	move.l	d4,(a0)			; one write, since the bus is slow
