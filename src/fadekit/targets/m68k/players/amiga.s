; NAME_start rewinds the fade.
;   In:  a0    where register 0 is: $dff180, a shadow palette, or COLOR00's value in a copper list
;        d0.w  bytes from one register to the next: 2, or 4 in a copper list
; NAME_tick shows the next frame. Call it once in each vertical blank.
@include entries.s@

NAME_start:
	lea	NAME_table(pc),a1	; where the state ends
	move.w	d0,-(a1)
	move.l	a0,-(a1)
@include rewind.s@
	movem.l	d2/a2,-(sp)
	movem.l	2(a0),a1-a2		; the next record, and register 0
	move.w	10(a0),d2
@include record.s@
	moveq	#0,d1
	move.b	(a1)+,d1		; registers to pass over
	mulu.w	d2,d1
	adda.l	d1,a2
	subq.w	#1,d0
NAME_color:
	move.w	(a1)+,(a2)
	adda.w	d2,a2
	dbf	d0,NAME_color
	bra.s	NAME_record
NAME_wait:
	movem.l	(sp)+,d2/a2
@include wait.s@

@include state.s@
	dc.l	0			; register 0
	dc.w	0			; the stride
NAME_table:
