@include enter.s@
@include ramps.s@
	bra.s	NAME_next
NAME_color:
@THROUGH_RAMPS@
@include leave.s@
