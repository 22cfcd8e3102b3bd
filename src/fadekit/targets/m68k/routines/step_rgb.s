@include step.s@
	mulu.w	#3,d1

