; What the test cartridges share. With the screen off, they call a routine and append what it did to the cartridge's RAM.

	.ram	cursor,2
	.ram	ram_bank,1

	di
	ld	sp,$E000
blank:
	ldh	a,[$FF44]
	cp	144
	jr	nz,blank
	xor	a
	ldh	[$FF40],a
	ld	hl,$C000
clear:
	xor	a
	ld	[hl+],a
	bit	4,h
	jr	z,clear
	ld	a,$A0
	ld	[cursor+1],a
	ld	a,$0A		; enables the RAM
	ld	[$0000],a
	ld	a,5		; TIMA counts every 4 machine cycles, and DIV every 64
	ldh	[$FF07],a
	jp	main

; Appends the carry, TIMA and DIV.
put_outcome:
	ldh	a,[$FF05]
	ld	b,a
	ldh	a,[$FF04]
	ld	c,a
	sbc	a,a
	call	put
	ld	a,b
	call	put
	ld	a,c

; Appends A, and keeps the other registers.
put:
	push	hl
	push	af
	ld	hl,cursor
	ld	a,[hl+]
	ld	h,[hl]
	ld	l,a
	pop	af
	ld	[hl+],a
	bit	6,h
	jr	z,same_bank
	ld	hl,ram_bank
	inc	[hl]
	ld	a,[hl]
	ld	[$4000],a
	ld	hl,$A000
same_bank:
	ld	a,l
	ld	[cursor],a
	ld	a,h
	ld	[cursor+1],a
	pop	hl
	ret
