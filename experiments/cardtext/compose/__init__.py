"""Composes the rows of a card from the pieces of its sentences. ../french/README.md lists the slots."""
