"""Repeats the figures in the docs."""
