	move.b	(a1)+,d2
	sub.b	(a0),d2			; the borrow is the sign, so sizes of 128 and more work
	bcc.s	NAME_up
	cmp.b	d3,d2
	bcc.s	NAME_arrive
	add.b	d3,(a0)+
