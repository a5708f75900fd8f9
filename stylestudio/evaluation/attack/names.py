"""The names of an evaluation's fixed rows and columns."""

ORIGINAL = "original"
CONTROL = "random-words"
SENTENCE_ATTACKERS = ("GRU", "CNN", "Transformer")
RETRAINED = "retrained"
