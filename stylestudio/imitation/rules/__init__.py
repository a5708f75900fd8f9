"""The handcrafted baselines of the STYLL paper. Each learns from examples and edits one text at a time."""
