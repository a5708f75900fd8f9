"""PDF files, as a viewer shows them."""
