; void NAME(u16 *palette, const u16 *target, u32 size, u32 count);
;
; Moves every channel of `count` CRAM words `size` levels toward its target, and stops it there.
; After 7/size+1 calls any palette has arrived, and further calls change nothing. `palette` is in RAM:
; upload it afterwards. Follows GCC's convention: arguments on the stack; d0, d1, a0 and a1 may change.

	xdef	NAME
	even

NAME:
	movem.l	4(sp),a0-a1
	movem.l	12(sp),d0-d1
	movem.l	d2-d5,-(sp)
	moveq	#7,d2
	cmp.l	d2,d0
	bls.s	NAME_scale
	move.w	d2,d0
NAME_scale:
	add.w	d0,d0			; a channel starts at bit 1 of its nibble
	bra.s	NAME_next
NAME_color:
	moveq	#$e,d2			; the mask of the channel
	move.w	d0,d3			; the step, in the place of the channel
NAME_channel:
	move.w	(a0),d4
	move.w	(a1),d5
	and.w	d2,d4
	and.w	d2,d5
	sub.w	d4,d5			; how far it has to rise
	cmp.w	d3,d5
	ble.s	NAME_fall
	move.w	d3,d5
NAME_fall:
	neg.w	d5			; how far it has to fall
	cmp.w	d3,d5
	ble.s	NAME_move
	move.w	d3,d5
NAME_move:
	sub.w	d5,(a0)
	lsl.w	#4,d3
	lsl.w	#4,d2
	bpl.s	NAME_channel		; until the mask has passed blue
	addq.l	#2,a0
	addq.l	#2,a1
NAME_next:
	dbf	d1,NAME_color
	movem.l	(sp)+,d2-d5
	rts
