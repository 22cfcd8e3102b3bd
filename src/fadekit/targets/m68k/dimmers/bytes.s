	move.b	@HIGH_BYTE@(a1),d7		; each byte goes through its ramp
	move.b	0(a2,d7.w),@HIGH_BYTE@(a0)
	move.b	@MIDDLE_BYTE@(a1),d7
	move.b	0(a3,d7.w),@MIDDLE_BYTE@(a0)
	move.b	3(a1),d7
	move.b	0(a4,d7.w),3(a0)
	clr.b	@SPARE_BYTE@(a0)
