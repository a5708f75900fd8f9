"""The slips, spellings and turns of phrase that a colleague would know a writer by."""
