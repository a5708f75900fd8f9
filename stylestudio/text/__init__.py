"""Reading files and corpora, sentences and protected facts. Nothing here needs torch."""
