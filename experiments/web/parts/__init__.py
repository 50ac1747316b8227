"""What screens are made of: each file gives the plain values that one part of a template shows."""
