"""What a seat is sent does not depend on what it may not see."""

import random
import re

from experiments.decks.editing import as_text, card_key, with_cards
from experiments.decks.gallery import gallery
from experiments.decks.load import builtin_deck
from experiments.decks.writing.rows import rows_of_card
from experiments.play.game import SteppedGame
from experiments.scenario import DeckFile, Scenario
from experiments.web.story import steps_of
from experiments.web.workshop.sitting import Sitting
from sim.cards.vocabulary import CardType
from sim.state.codes import Decision


def test_the_page_of_a_seat_is_the_same_whatever_the_rivals_hold(site):
    site.desk.sitting = sitting = Sitting(Scenario.build(settings={"players": 4}), 3, seat=3)
    for _answer in range(6):
        sitting.answer(sitting.ticket, sitting.game.question.options[-1])
    page, seats = site.get("/seat"), sitting.game.state.seats
    for rival in range(3):
        seats[rival].hand[:8] = seats[rival].hand[:8][::-1].copy()
    assert site.get("/seat") == page
    seats[3].hand[0] += 1
    assert site.get("/seat") != page


def test_a_rivals_draw_is_told_without_its_card():
    game = SteppedGame(Scenario.build(), 0, people=())
    seen, whole = (
        [s.text for s in steps_of(game, seat) if " draws " in s.text and s.seat > 0] for seat in (0, None)
    )
    assert len(seen) == len(whole) > 0
    assert all("a card" in text for text in seen if text.startswith("P"))
    assert not any("a card" in text for text in whole)


def test_a_seat_is_offered_each_option_of_the_questions_that_the_gallery_asks(site):
    examples = (card for card in gallery() if card.type in (CardType.EFFECT, CardType.CHARACTER))
    edits = {card_key(card.type, card.name): [*map(as_text, rows_of_card(card))] for card in examples}
    file = DeckFile(with_cards(builtin_deck(), {}, edits).deck, {}, "")
    scenario = Scenario.build(file, "random", {"players": 4})
    chance, drawn = random.Random(0), set()
    for number in range(20):
        site.desk.sitting = sitting = Sitting(scenario, number, seat=number % 4)
        while question := sitting.game.question:
            if question.decision not in drawn:
                drawn.add(question.decision)
                buttons = re.findall(r'<button name="option" value="(\d+)"', site.get("/seat"))
                assert buttons == [str(option) for option in question.options]
            sitting.answer(sitting.ticket, chance.choice(question.options))
    assert 'id="ending"' in site.get("/seat")
    assert {Decision.PLAY, Decision.MOVE, Decision.HEAL, Decision.OPTION} <= drawn


def test_a_question_is_answered_once(site):
    site.post("/seat", players="4", spirit="languenoire")
    sitting = site.desk.sitting
    ticket, option = sitting.ticket, sitting.game.question.options[0]
    site.refusal("/seat/answer", ticket=ticket, option="99")
    site.post("/seat/answer", ticket=ticket, option=option)
    events = len(sitting.game.events)
    site.post("/seat/answer", ticket=ticket, option=option)
    assert len(sitting.game.events) == events
