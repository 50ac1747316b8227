"""Cards as data: their vocabulary, what a clause means, and their flat form for the core."""
