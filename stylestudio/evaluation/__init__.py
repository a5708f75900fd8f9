"""Metrics, runs over author pairs and result tables."""
