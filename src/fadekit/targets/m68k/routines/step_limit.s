	and.w	d4,d6
	and.w	d4,d7
	sub.w	d6,d7			; how far it has to rise
	cmp.w	d5,d7
	ble.s	NAME_fall
	move.w	d5,d7
NAME_fall:
	neg.w	d7			; how far it has to fall
	cmp.w	d5,d7
	ble.s	NAME_move
	move.w	d5,d7
NAME_move:
