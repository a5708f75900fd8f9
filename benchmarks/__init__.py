"""Measurements of speed and of behaviour under load. Each script is a command of its own."""
