"""Rewriting a document so that its style says less about who wrote it."""
