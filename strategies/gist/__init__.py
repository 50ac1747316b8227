"""What the bots read of each card before a game: its steps, and when it is worth a thought."""
