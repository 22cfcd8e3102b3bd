; A DOS program that shows a picture in mode 13h and plays a fade. A key ends it early.
;
;     nasm -o preview.bin preview.asm
;
; fadekit appends the table, then on a paragraph boundary the palette and the picture, and fills in `scene`.

BEFORE	equ	70			; frames to show the start
AFTER	equ	140			; and the end

	cpu	186
	org	0x100
	jmp	short main
scene:	dw	0			; paragraphs from CS to 768 bytes of palette and the packed pixels

main:
	cld
	mov	ah,0x0F
	int	0x10
	and	ax,0x7F
	push	ax			; the video mode to go back to
	mov	ax,0x13
	int	0x10
	mov	ax,cs
	add	ax,[cs:scene]
	mov	ds,ax
	xor	si,si
	mov	dx,0x3C8
	mov	al,0
	out	dx,al
	inc	dx
	mov	cx,768
.channel:
	lodsb
	out	dx,al
	loop	.channel
	push	0xA000
	pop	es
	xor	di,di
.unpack:
	lodsb				; 1-127: so many pixels follow; 129-255: the next pixel, that less 128 times
	mov	cl,al
	and	cl,0x7F
	test	al,al
	js	.repeat
	rep	movsb
.repeat:
	jcxz	.unpacked
	lodsb
	rep	stosb
.unpacked:
	cmp	di,320*200
	jb	.unpack

	call	NAME_start
	mov	si,BEFORE
	mov	di,AFTER
.frame:
	call	retrace
	test	si,si
	jz	.play
	dec	si
	jmp	.keys
.play:
	call	NAME_tick
	sub	di,ax
	jb	.quit
.keys:
	mov	ah,1
	int	0x16
	jz	.frame
	mov	ah,0			; take the key, so that DOS doesn't
	int	0x16
	call	retrace
.quit:
	pop	ax
	int	0x10
	mov	ax,0x4C00
	int	0x21

; Waits for the next vertical retrace to begin.
retrace:
	mov	dx,0x3DA
.inside:
	in	al,dx
	test	al,8
	jnz	.inside
.outside:
	in	al,dx
	test	al,8
	jz	.outside
	ret

%include "player.asm"
