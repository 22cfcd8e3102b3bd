; NAME does the same for channels that are bytes with no gaps between them.
; It takes the number of bytes in d1.w: 768 for 256 colours of R, G, B.

	xdef	NAME

NAME:
@include step_loop.s@
