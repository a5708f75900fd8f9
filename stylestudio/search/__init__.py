"""Proposing many well-formed rewrites, dropping the damaged ones, and choosing among the rest."""
