@include enter.s@
@include ramps.s@
	bra.s	NAME_next
NAME_color:
	rept	@IS_LONG@
	move.l	(a1),d3
	andi.l	#$@USED@,d3
	endr
@THROUGH_RAMPS@
@include leave.s@
