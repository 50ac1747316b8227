"""The workshop: a local page over the same decks, studies and stored runs as the command line."""
