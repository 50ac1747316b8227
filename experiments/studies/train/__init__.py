"""How would a player who studied this table beat it?"""
