	.ram	NAME_next,2		; the address of the next record
	.ram	NAME_wait,2		; calls until it is due; 0 when stopped
	.ram	NAME_left,1		; colours to go in this run
