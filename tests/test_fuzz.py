"""No deck that the reader accepts makes the rules or a bot fail. See tests/fuzz.py for longer runs."""

import pytest

from tests.fuzz import play_deck


@pytest.mark.parametrize("number", range(40))
def test_a_deck_of_random_cards_is_played_by_every_bot(number):
    play_deck(number)
