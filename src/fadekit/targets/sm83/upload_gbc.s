; The 32 background entries and the 32 for sprites each have an index port and a data port.
; An index is twice the entry, with bit 7 set so that it moves on after each byte. Bit 6 is ignored.
	ld	c,$69		; BCPD
	ld	e,256-32	; the entry after the last run, less 32
NAME_background_run:
@include run.s@
	add	a,b
	add	a,e
	ld	e,a
	jr	c,NAME_crossing
	sub	a,b
	add	a,a
	ldh	[$FF68],a	; BCPS
NAME_background_word:
@include word.s@
	jr	z,NAME_background_run
@include word.s@
	jr	nz,NAME_background_word
	jr	NAME_background_run

; This run ends E entries into the sprites', so its first B-E words, if any, are the background's last.
NAME_crossing:
	sub	a,b
	jr	nc,NAME_all_sprites
	ld	d,a
	add	a,a
	ldh	[$FF68],a
NAME_crossing_word:
@include word.s@
	inc	d
	jr	nz,NAME_crossing_word
NAME_all_sprites:
	ld	c,$6B		; OCPD
	set	6,e		; doubled, that is bit 7
	ld	a,b
	or	a
	ld	a,e
	jr	nz,NAME_sprite_index

NAME_sprite_run:
@include run.s@
	add	a,b
	add	a,e
	ld	e,a
NAME_sprite_index:
	sub	a,b
	add	a,a
	ldh	[$FF6A],a	; OCPS
NAME_sprite_word:
@include word.s@
	jr	z,NAME_sprite_run
@include word.s@
	jr	nz,NAME_sprite_word
	jr	NAME_sprite_run
