"""The ways in which a frame is drawn: a module for each. model/screen.py says what every screen can be asked."""
