"""Telling one game of a run."""
