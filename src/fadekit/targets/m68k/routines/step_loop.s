	movem.l	d2-d3,-(sp)
	move.b	d0,d3
	neg.b	d3			; the longest fall, as a byte to add
	beq.s	NAME_return
	bra.s	NAME_next
NAME_loop:
@LEADING@
@include step_fall.s@
	dbf	d1,NAME_loop
	bra.s	NAME_return
NAME_up:
	cmp.b	d0,d2
	bls.s	NAME_arrive
	add.b	d0,(a0)+
	dbf	d1,NAME_loop
	bra.s	NAME_return
NAME_arrive:
	add.b	d2,(a0)+
NAME_next:
	dbf	d1,NAME_loop
NAME_return:
	movem.l	(sp)+,d2-d3
	rts

