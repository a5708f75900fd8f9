"""The default method for both jobs. pipeline.py reads: protect, propose, select, gate."""
