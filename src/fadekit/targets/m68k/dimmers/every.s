@include enter.s@
	move.w	#$@USED@,d3		; the two ends have no plane: level 0 keeps the colour,
	moveq	#0,d4
	subq.w	#1,d2
	bcs.s	NAME_end_next
	moveq	#0,d3			; and the last level replaces it
	move.w	#$@TO@,d4
	cmpi.w	#NAME_LEVELS-1,d2
	bne.s	NAME_between
	bra.s	NAME_end_next
NAME_end:
	move.w	(a1),d2
	and.w	d3,d2
	or.w	d4,d2
	move.w	d2,(a0)
	adda.l	d1,a1
	adda.l	d1,a0
NAME_end_next:
	dbf	d0,NAME_end
	bra.s	NAME_return

NAME_between:
	lea	NAME_planes(pc),a2
	mulu.w	#1024,d2
	adda.l	d2,a2
	bra.s	NAME_next
NAME_color:
	move.w	(a1),d2
	rept	@RAISES@
	add.w	d2,d2			; so that each channel starts at bit 1 of its nibble
	endr
	moveq	#$0e,d3			; squeeze the three together, for twice the colour's number
	and.w	d2,d3
	lsr.w	#1,d2
	moveq	#$70,d4
	and.w	d2,d4
	or.w	d4,d3
	lsr.w	#1,d2
	andi.w	#$380,d2
	or.w	d2,d3
	move.w	0(a2,d3.w),(a0)
@include leave.s@
