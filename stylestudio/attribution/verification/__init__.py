"""Did this person write it? Profiles are compared beside a reference population, and the result is calibrated."""
