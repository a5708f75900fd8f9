"""The Anonymize tab."""
