"""Imitation methods, one module each."""
