"""Who wrote this: verification, author encoders, attackers and retrieval."""
