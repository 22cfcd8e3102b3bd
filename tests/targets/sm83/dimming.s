@include rig.s@

; For each job, which is a count, a stride and a level: loads 1 KiB of memory, calls the dimmer and appends the result.
main:
	ld	hl,jobs
next_job:
	push	hl
	ld	hl,memory
	ld	de,$D000
load:
	ld	a,[hl+]
	ld	[de],a
	inc	de
	bit	2,d
	jr	z,load
	pop	hl
	ld	a,[hl+]
	ld	b,a
	ld	a,[hl+]
	ld	c,a
	ld	a,[hl+]
	push	hl
	push	af
	ld	hl,$D000
	ld	de,$D000+@OUT@
	xor	a
	ldh	[$FF04],a
	ldh	[$FF05],a
	pop	af
	call	NAME
	call	put_outcome
	ld	hl,$D000
save:
	ld	a,[hl+]
	call	put
	bit	2,h
	jr	z,save
	pop	hl
	ld	a,l
	cp	LOW(memory)
	jr	nz,next_job
finished:
	jr	finished

jobs:
	.byte	@JOBS@
memory:
	.byte	@MEMORY@
