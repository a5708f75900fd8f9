"""What in a text identifies a person, whatever its style."""
