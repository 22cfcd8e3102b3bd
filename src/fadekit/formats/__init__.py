"""Palette and picture files."""

from .animation import Frames
from .output import write
from .png import indexed_png
from .registry import FORMATS
from .source import Source, read, read_frames

__all__ = ["FORMATS", "Frames", "Source", "indexed_png", "read", "read_frames", "write"]
