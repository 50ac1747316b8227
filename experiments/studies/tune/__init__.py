"""Searching for card counts and PV that reach the designers' targets."""
