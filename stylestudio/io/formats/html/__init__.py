"""HTML pages and e-mails, as a browser shows them."""
