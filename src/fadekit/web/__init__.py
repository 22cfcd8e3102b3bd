"""`fadekit edit`: a server on loopback that plans fades for the page in editor/."""
