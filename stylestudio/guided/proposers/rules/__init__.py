"""Small edits that are nearly always sound, which benchmarks/rules.py measures. They are all of `quick`."""
