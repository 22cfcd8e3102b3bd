	lea	NAME_table+8(pc),a0	; past its header
	move.l	a0,-(a1)
	move.w	#1,-(a1)		; last, so that an interrupt never finds half a state
	rts

NAME_tick:
	lea	NAME_state(pc),a0
@include countdown.s@
