	tst.w	(a0)
	beq.s	NAME_done
	subq.w	#1,(a0)
	bne.s	NAME_busy
