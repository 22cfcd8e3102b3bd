@include enter.s@
@include ramps.s@
	mulu.w	#@ROWS@,d2
	lsl.l	#@SHIFT@,d2			; from a colour in the first plane to that colour at this level
	lea	NAME_starts(pc),a5
	moveq	#@FOLD@,d6
	bra.s	NAME_next
NAME_color:
	move.@W@	(a1),d3
	andi.@W@	#$@USED@,d3
	move.@W@	d3,d4			; its bucket
	rept	@IS_LONG@
	lsr.l	d6,d4
	add.w	d3,d4
	endr
	andi.w	#@BUCKETS@-1,d4
	add.w	d4,d4
	move.l	0(a5,d4.w),d4
	move.w	d4,d5			; the next bucket's first row
	swap	d4			; and this one's
	sub.w	d4,d5
	bne.s	NAME_bucket
NAME_rowless:
@THROUGH_RAMPS@
@include leave.s@

NAME_bucket:
	lea	NAME_planes(pc),a6
	rept	@SIZE@
	adda.w	d4,a6
	endr
	subq.w	#1,d5
NAME_search:
	cmp.@W@	(a6)+,d3
	dbeq	d5,NAME_search
	bne.s	NAME_rowless
	move.@W@	-@SIZE@(a6,d2.l),(a0)
	adda.l	d1,a1
	adda.l	d1,a0
	dbf	d0,NAME_color
	bra.s	NAME_return
