; A Super NES palette player.
; It uses DMA channel 7, unless NAME_CHANNEL is defined as another. Keep HDMA off that channel.

	.default	NAME_CHANNEL,7

NAME_CGADD = $2121
NAME_MDMAEN = $420B
NAME_DMAP = NAME_CHANNEL*16		; the channel's registers, in a direct page at $4300
NAME_A1T = NAME_DMAP+2
NAME_A1B = NAME_DMAP+4
NAME_DAS = NAME_DMAP+5

@include player_start.inc@

	phb
	phd
	lda.w	#$4300
	tcd
	lda.w	#$2200			; byte after byte, to CGDATA at $2122
	sta.b	NAME_DMAP
	stz.b	NAME_DAS
	lda.l	NAME_next
	tay
	ldx.w	#0			; X is the colour that comes next
	sep	#$20
	.a8
	lda.b	#^NAME
	sta.b	NAME_A1B
	pha
	plb

NAME_record:
	lda.w	0,y			; a run is a count, a skip and its colours
	bmi	NAME_pause
	asl	a
	sta.b	NAME_DAS		; the high byte stays 0, as each transfer leaves it
	txa
	adc.w	1,y
	sta.l	NAME_CGADD
	adc.w	0,y
	tax
	iny
	iny
	sty.b	NAME_A1T
	lda.b	#1<<NAME_CHANNEL
	sta.l	NAME_MDMAEN
	ldy.b	NAME_A1T		; the transfer stopped at the next record
	bra	NAME_record

NAME_pause:
	pld
@include player_wait.inc@
