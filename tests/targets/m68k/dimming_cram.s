; A vertical-blank handler for a Mega Drive preview. Once the preview has settled, each frame takes a level and a
; palette from `script`, dims the palette and uploads it. The test defines SETTLED and PREVIEW, its own handler.

frames	equ	$ff8000
next	equ	$ff8004
shown	equ	$ff8010

blank:
	movem.l	d0-d2/a0-a1,-(sp)
	addq.l	#1,frames
	cmpi.l	#SETTLED,frames
	bcs.s	leave
	bhi.s	dimming
	move.l	#script,next
dimming:
	movea.l	next,a1
	move.w	(a1)+,d2		; a level, or -1 after the last
	bmi.s	leave
	lea	128(a1),a0
	move.l	a0,next
	lea	shown,a0
	moveq	#64,d0
	moveq	#1,d1
	bsr.w	dim_regs
	lea	shown,a0
	move.l	#$c0000000,$c00004	; write CRAM from entry 0
	moveq	#63,d0
upload:
	move.w	(a0)+,$c00000
	dbf	d0,upload
leave:
	movem.l	(sp)+,d0-d2/a0-a1
	jmp	PREVIEW

	include	dim.s
	include	script.s
