	.only	ca65
	.p816
NAME_asize = .asize
NAME_isize = .isize
	.endonly
