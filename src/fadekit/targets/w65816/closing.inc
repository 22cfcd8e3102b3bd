	.only	ca65
; Leave the assembler's idea of the register widths as it was.
	.a16
	.i16
.if NAME_asize = 8
	.a8
.endif
.if NAME_isize = 8
	.i8
.endif
	.endonly
