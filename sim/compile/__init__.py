"""Turns cards and settings into the flat records that compiled code reads."""
