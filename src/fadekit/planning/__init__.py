"""From a Recipe to a Scene, and from that to a Fade."""
