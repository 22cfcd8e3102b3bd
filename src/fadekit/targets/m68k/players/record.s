NAME_record:
	moveq	#0,d0
	move.b	(a1)+,d0		; a run's count, or the high byte of a wait
	bmi.s	NAME_wait
