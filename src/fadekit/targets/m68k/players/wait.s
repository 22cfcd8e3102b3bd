	lsl.w	#8,d0
	move.b	(a1)+,d0
	move.l	a1,2(a0)
	andi.w	#$7fff,d0		; a wait of 0 is the end
	move.w	d0,(a0)
	beq.s	NAME_done
NAME_busy:
	moveq	#0,d0
	rts
NAME_done:
	moveq	#1,d0
	rts
