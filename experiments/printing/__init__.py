"""Puts a version on the table: cards to cut out, a page of rules, a sheet for the games, and images."""
