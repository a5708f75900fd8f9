"""What points to a writer: identifiers, habits and disclosures. It finds them, and changes nothing."""
