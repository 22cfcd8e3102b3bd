"""Tables, players, routines and bootable programs. Each CPU has a folder, which offers `TARGETS` or `ROUTINES`."""
