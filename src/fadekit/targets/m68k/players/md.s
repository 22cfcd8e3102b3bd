; void NAME_start(void);   Rewinds the fade.
; int  NAME_tick(void);    Shows the next frame. Call it once in each vertical blank, while nothing else is using
;   the VDP. On a frame that changes a colour it sets the VDP's address, and its auto-increment to 2.
@include entries.s@

	.ram	NAME_state,6		; calls until the next record is due, 0 when stopped; then that record's address

NAME_start:
	lea	NAME+8,a0		; past the table's header
	move.l	a0,NAME_state+2
	move.w	#1,NAME_state		; last, so that an interrupt never finds half a state
	rts

NAME_tick:
	lea	NAME_state,a0
@include countdown.s@
	move.l	d2,-(sp)
	movea.l	2(a0),a1
	lea	$c00000,a0		; the data port; the control port is 4 further
	move.w	#$c000,d2		; the command to write CRAM, plus twice the register number
@include record.s@
	move.b	(a1)+,d1		; registers to pass over
	add.b	d1,d2
	add.b	d1,d2
	move.w	#$8f02,4(a0)
	move.w	d2,d1
	swap	d1
	clr.w	d1
	move.l	d1,4(a0)
	add.b	d0,d2
	add.b	d0,d2
	subq.w	#1,d0
NAME_color:
	move.w	(a1)+,(a0)
	dbf	d0,NAME_color
	bra.s	NAME_record
NAME_wait:
	move.l	(sp)+,d2
	lea	NAME_state,a0
@include wait.s@
