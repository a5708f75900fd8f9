"""The model layer: language models, author encoders and meaning scorers, and how they load."""
