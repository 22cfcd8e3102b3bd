; NAME  Dims X colours from NAME_in to NAME_out, which may be the same. Set those two pointers first: it keeps them
;     if X times Y is under 256. Y is the distance from one colour to the next, and A the level.
;     Unused bits are ignored, and a level past the last counts as the last.
