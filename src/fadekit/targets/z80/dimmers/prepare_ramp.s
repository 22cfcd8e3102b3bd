	ld	hl,NAME_ramps
	ld	de,@RAMP_BYTES@
	call	NAME_add_rows
	ld	(NAME_ramp),hl
	ret
