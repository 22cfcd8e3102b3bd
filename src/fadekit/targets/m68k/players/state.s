; The player keeps its state among its code.
NAME_state:
	dc.w	0			; calls until the next record is due; 0 when stopped
	dc.l	0			; the next record
