"""Views of a Fade, written to files."""
