"""What is wrong with my game? Versions of each case are played, faults sought, and findings tested again."""
