@include step.s@
	movem.l	d2-d7,-(sp)
	bra.s	NAME_next
NAME_loop:
	move.w	(a1)+,d2
	bsr.s	NAME_plain
	move.w	d2,d3
	move.w	(a0),d2
	bsr.s	NAME_plain
	bsr.s	NAME_color
	move.w	d2,d4			; each channel's lowest bit goes back on top
	andi.w	#$0111,d4
	eor.w	d4,d2
	lsr.w	#1,d2
	lsl.w	#3,d4
	or.w	d4,d2
	move.w	d2,(a0)+
NAME_next:
	dbf	d1,NAME_loop
	movem.l	(sp)+,d2-d7
	rts

; The STE keeps each channel's lowest bit on top. Puts the bits of d2 in order.
NAME_plain:
	move.w	d2,d4
	andi.w	#$0777,d2
	andi.w	#$0888,d4
	add.w	d2,d2
	lsr.w	#3,d4
	or.w	d4,d2
	rts

@include step_color.s@
