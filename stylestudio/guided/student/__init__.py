"""A small model that learns to rewrite from a large one. `recipe.py` has the steps in order."""
