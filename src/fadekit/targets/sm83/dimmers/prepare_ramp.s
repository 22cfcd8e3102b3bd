	ld	hl,NAME_ramps
	ld	de,@RAMP_BYTES@
	ld	bc,NAME_ramp
	jr	NAME_store_row
