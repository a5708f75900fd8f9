"""Human evaluation: two-author attribution studies, from design to statistics."""
