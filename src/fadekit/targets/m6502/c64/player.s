; A C64 player, which rewrites screen and colour RAM. Each routine changes A, X and Y, and needs I/O at $D000.
;
; NAME_start  Captures the picture and rewinds. It takes A, X and Y as NAME_capture does, and writes no colour.
; NAME_tick   Call once a frame, on a raster line from 244 to 251; the first call shows frame 0.
;     Returns A = 0 and carry clear while there is more to come, and A = 1 and carry set from the last frame on.
;     Before NAME_start it does nothing, provided that the program has cleared the variables.

	.export	NAME_start
	.export	NAME_tick

@include screen_variables.inc@
@include ../delta_ram.inc@
	.ram	NAME_table,16		; this frame's

NAME_tick:
	jsr	NAME_advance
	bcc	NAME_shown
	lda	#<NAME_table
	ldx	#>NAME_table
	jsr	NAME_apply
NAME_shown:
	jmp	NAME_report

NAME_start:
	pha
	lda	#0			; an interrupt must not tick while the code is being written
	sta	NAME_wait+1
	sta	NAME_wait
	pla
	jsr	NAME_capture
@include ../delta.s@

@include screen.s@
