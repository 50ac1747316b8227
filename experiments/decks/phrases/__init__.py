"""The pieces of the sentences that say a clause back. Each is a whole phrase, so that it translates."""
