"""Intervals, paired tests and agreement: plain functions over arrays."""
