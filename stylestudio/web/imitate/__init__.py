"""The Imitate tab."""
