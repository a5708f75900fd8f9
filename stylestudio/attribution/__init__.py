"""Who wrote this: the built-in author encoder, its training, and retrieval."""
