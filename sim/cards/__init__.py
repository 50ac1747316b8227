"""Cards as data: their vocabulary, their rows, and what those mean."""
