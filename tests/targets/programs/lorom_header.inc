	.segment "HEADER"
	.byte	"TEST ROM             ", $20, 0, 5, 0, 1, 0, 0
	.word	$FFFF, 0
	.res	28
	.word	reset, 0
