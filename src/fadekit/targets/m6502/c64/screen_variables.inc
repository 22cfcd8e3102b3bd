	.zp	NAME_pointer,2		; neither is needed between calls
	.zp	NAME_cursor,2
	.ram	NAME_low,16		; the table being applied
	.ram	NAME_high,16		; the same in high nibbles, straight after it
	.ram	NAME_screen,1		; pages
	.ram	NAME_work,1
	.ram	NAME_border,1		; the picture's own colours
	.ram	NAME_background,1
	.ram	NAME_band,2		; the rest is for capturing: the band's first cell
	.ram	NAME_mask,1
	.ram	NAME_value,1
	.ram	NAME_heads,256		; for each value, a cell of the band that holds it
	.ram	NAME_links,200		; for each cell, another of the same value
