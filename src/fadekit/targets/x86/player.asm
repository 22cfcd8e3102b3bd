; A VGA palette player for real mode, on an 80186 or later. Both routines are near calls. Its state lives in the code
; segment, so it needs no particular DS and may be called from an interrupt handler.
;
; NAME_start  Rewinds. Writes no colour and changes no register.
; NAME_tick   Call once in each vertical retrace; the first call shows frame 0.
;     Returns AX = 0 while there is more to come, and 1 from the last frame on, or before NAME_start.
;     Keeps every other register, and clears the direction flag.

	bits	16
	global	NAME_start
	global	NAME_tick

NAME_start:
	mov	word [cs:NAME_wait],0	; stop first, so that an interrupt never follows half a pointer
	mov	word [cs:NAME_next],NAME_data+8	; past the table's header
	mov	[cs:NAME_next+2],cs
	mov	word [cs:NAME_wait],1
	ret

NAME_tick:
	cld
	cmp	word [cs:NAME_wait],0
	je	.report
	dec	word [cs:NAME_wait]
	jnz	.report
	pusha
	push	ds
	lds	si,[cs:NAME_next]
	mov	dx,0x3C8		; the DAC's write index; its data port is the next one
	xor	bx,bx			; BL is the DAC register that comes next
	xor	cx,cx
.record:
	lodsw				; a run has its count in AL and its skip in AH
	test	al,al
	js	.pause
	add	bl,ah
	xchg	al,bl
	out	dx,al
	mov	cl,bl			; CX = the colours, never 0 on a machine of 256
	add	bl,al
	inc	dx
.color:
	%rep	3
	lodsb				; rep outsb would be too fast for some cards
	out	dx,al
	%endrep
	loop	.color
	dec	dx
	jmp	.record
.pause:
	xchg	al,ah			; a wait is big-endian
	and	ax,0x7FFF		; a wait of 0 is the end
	mov	[cs:NAME_wait],ax
	mov	ax,si			; move the segment along, so that the offset never wraps
	shr	ax,4
	add	[cs:NAME_next+2],ax
	and	si,15
	mov	[cs:NAME_next],si
	pop	ds
	popa
.report:
	cmp	word [cs:NAME_wait],1	; borrows only when stopped
	sbb	ax,ax
	neg	ax
	ret

NAME_next:	dw	0,0		; a far pointer to the next record
NAME_wait:	dw	0		; calls until it is due; 0 when stopped
NAME_data:
