"""Evaluating anonymization: how well attackers still name the author, and what the rewrite cost."""
