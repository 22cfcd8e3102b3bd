; Stands in for the player in the Amiga's boot block. Each frame takes a level from `levels` and dims a gradient of
; 200 lines from `gradient` into the copper list that is not being shown, which then takes the other's place.
; A line is four words: a wait, and a move to COLOR00.

fade_start:
	lea	gradient(pc),a0
	move.l	a0,$080(a6)		; COP1LC
	move.w	d0,$088(a6)		; COPJMP1
	move.w	#$8280,$096(a6)		; DMACON: the copper
	rts

fade_tick:
	lea	calls(pc),a0
	move.w	(a0),d0
	lea	levels(pc),a1
	move.b	0(a1,d0.w),d2		; 255 after the last
	cmpi.b	#255,d2
	beq.s	ended
	addq.w	#1,(a0)
	lea	even_list(pc),a2
	btst	#0,d0
	beq.s	chosen
	lea	odd_list(pc),a2
chosen:
	lea	6(a2),a0
	lea	gradient+6(pc),a1
	move.w	#200,d0
	moveq	#4,d1
	bsr.w	dim_regs
	move.l	a2,$080(a6)		; from the next vertical blank on
ended:
	rts

calls:	dc.w	0

	include	script.s
	include	dim.s
