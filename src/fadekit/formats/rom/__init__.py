"""Palettes in ROMs: addresses, checksums, patches and searching."""
