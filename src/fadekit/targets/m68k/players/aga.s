; NAME_start rewinds the fade.
;   In:  d0.w  your BPLCON3, with bank 0 and LOCT clear: usually $0c00
; NAME_tick shows the next frame, and leaves that value in BPLCON3 if it wrote a colour.
; Call it once in each vertical blank, while the copper is not writing colours or BPLCON3.
@include entries.s@

NAME_start:
	lea	NAME_table(pc),a1	; where the state ends
	move.w	d0,-(a1)
@include rewind.s@
	movem.l	d2-d6/a2,-(sp)
	movea.l	2(a0),a1
	move.w	6(a0),d3
	lea	$dff106,a2		; BPLCON3; COLOR00 is 122 bytes further
	moveq	#0,d2			; the register's number
@include record.s@
	add.b	(a1)+,d2		; registers to pass over
	subq.w	#1,d0
NAME_color:
	move.l	(a1)+,d5		; 00RrGgBb
	move.l	d5,d4
	lsr.l	#4,d4			; 000RrGgB
	lsl.b	#4,d4
	lsl.w	#4,d4
	lsr.l	#8,d4			; 0RGB
	lsl.b	#4,d5
	lsl.w	#4,d5
	lsr.l	#8,d5
	andi.w	#$0fff,d5		; 0rgb
	moveq	#31,d1
	and.w	d2,d1
	move.w	d2,d6
	sub.w	d1,d6
	lsl.w	#8,d6			; the bank of 32, in bits 15-13
	or.w	d3,d6
	add.w	d1,d1
	move.w	d6,(a2)
	move.w	d4,122(a2,d1.w)		; high nibbles first: this write sets the low ones too
	ori.w	#$0200,d6		; LOCT
	move.w	d6,(a2)
	move.w	d5,122(a2,d1.w)
	addq.w	#1,d2
	dbf	d0,NAME_color
	move.w	d3,(a2)
	bra.s	NAME_record
NAME_wait:
	movem.l	(sp)+,d2-d6/a2
@include wait.s@

@include state.s@
	dc.w	0			; BPLCON3
NAME_table:
