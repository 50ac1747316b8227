"""What is played: a deck, settings, bots and a seed."""

from experiments.scenario.scenario import CASE_KEYS, MAX_SEED, DeckFile, Scenario, split_pairs

__all__ = ["CASE_KEYS", "MAX_SEED", "DeckFile", "Scenario", "split_pairs"]
