@include step_fall.s@
	bra.s	NAME_moved
NAME_up:
	cmp.b	d0,d2
	bls.s	NAME_arrive
	move.b	d0,d2
NAME_arrive:
	add.b	d2,(a0)+
NAME_moved:
