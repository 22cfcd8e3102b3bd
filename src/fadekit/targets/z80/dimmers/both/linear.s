@LOOP@

; For level A.
NAME_prepare:
@PREPARE_RAMP@

; Dims BC, a channel at a time.
NAME_color:
@RAMPS@
