@include step.s@
	movem.l	d2-d7,-(sp)
	bra.s	NAME_next
NAME_loop:
	move.w	(a0),d2
	move.w	(a1)+,d3
	bsr.s	NAME_color
	move.w	d2,(a0)+
NAME_next:
	dbf	d1,NAME_loop
	movem.l	(sp)+,d2-d7
	rts

@include step_color.s@
