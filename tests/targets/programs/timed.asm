; Writes to TIMED.BIN the counts of the 1,193,182 Hz timer that pass during the first call of the player in dusk.asm.

	cpu	186
	org	0x100

	call	dusk_start
	cli
	mov	al,0x34			; count down by ones, from 0
	out	0x43,al
	mov	al,0
	out	0x40,al
	out	0x40,al
	call	dusk_tick
	mov	al,0			; latch the count
	out	0x43,al
	in	al,0x40
	mov	ah,al
	in	al,0x40
	sti
	xchg	al,ah
	neg	ax
	mov	[counts],ax

	mov	ah,0x3C
	xor	cx,cx
	mov	dx,file
	int	0x21
	mov	bx,ax
	mov	ah,0x40
	mov	cx,2
	mov	dx,counts
	int	0x21
	ret

counts:	dw	0
file:	db	"TIMED.BIN",0

%include "dusk.asm"
