"""A training checkpoint in `bench/runs/` may name its optimizer by this module."""

from datagen.tawli.soap import Soap

__all__ = ["Soap"]
