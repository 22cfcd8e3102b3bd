"""Exact fades of live framebuffers: NumPy arrays, plain buffers, pygame Surfaces and Pillow images."""

from . import masks
from .engine import available_kernels, configure, kernels
from .operations import apply_tables, crossfade, expand, fade, multiply
from .table import FadeTable
from .transition import Transition

__all__ = [
    "FadeTable",
    "Transition",
    "apply_tables",
    "available_kernels",
    "configure",
    "crossfade",
    "expand",
    "fade",
    "kernels",
    "masks",
    "multiply",
]
