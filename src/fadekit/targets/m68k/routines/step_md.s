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
	movem.l	d4-d7,-(sp)
	moveq	#7,d4
	cmp.l	d4,d0
	bls.s	NAME_scale
	move.w	d4,d0
NAME_scale:
	add.w	d0,d0			; a channel starts at bit 1 of its nibble
	bra.s	NAME_next
NAME_color:
	moveq	#$e,d4			; the mask of the channel
	move.w	d0,d5			; the step, in the place of the channel
NAME_channel:
	move.w	(a0),d6
	move.w	(a1),d7
@include step_limit.s@
	sub.w	d7,(a0)
	lsl.w	#4,d5
	lsl.w	#4,d4
	bpl.s	NAME_channel		; until the mask has passed blue
	addq.l	#2,a0
	addq.l	#2,a1
NAME_next:
	dbf	d1,NAME_color
	movem.l	(sp)+,d4-d7
	rts
