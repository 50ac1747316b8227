"""What a seat is sent does not depend on what it may not see."""

import html
import random
import re

from experiments.decks.editing import as_text, card_key, with_cards
from experiments.decks.gallery import gallery
from experiments.decks.load import builtin_deck
from experiments.decks.sentences import describe_card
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


def with_gallery(*names, copies=4, **settings):
    """The built-in board, with these cards of the gallery as its only Effets and Personnages."""
    usual, chosen = builtin_deck(), [card for card in gallery() if card.name in names]
    assert len(chosen) == len(names)
    dropped = (card for card in usual.cards if card.type in (CardType.EFFECT, CardType.CHARACTER))
    edits = {card_key(card.type, card.name): [] for card in dropped}
    for card in chosen:
        first, *others = map(as_text, rows_of_card(card))
        count = {} if card.type in (CardType.RULE, CardType.SPIRIT) else {"copies": str(copies)}
        edits[card_key(card.type, card.name)] = [first | count, *others]
    file = DeckFile(with_cards(usual, {}, edits).deck, {}, "")
    return Scenario.build(file, "random", {"players": 4} | settings)


def questions(site, scenario, games=20):
    """Plays at random, and stops at each question."""
    chance = random.Random(0)
    for number in range(games):
        site.desk.sitting = sitting = Sitting(scenario, number, seat=number % 4)
        while question := sitting.game.question:
            yield sitting.game
            sitting.answer(sitting.ticket, chance.choice(question.options))


def text_of(markup):
    return " ".join(html.unescape(re.sub("<[^>]*>", " ", markup)).split())


def buttons(page):
    found = re.findall(r'<button name="option" value="(\d+)"[^>]*>(.*?)</button>', page, re.DOTALL)
    return {int(option): text_of(inside) for option, inside in found}


def test_a_seat_is_offered_each_option_of_the_questions_that_the_gallery_asks(site):
    names = [card.name for card in gallery() if card.type in (CardType.EFFECT, CardType.CHARACTER)]
    asked = set()
    for game in questions(site, with_gallery(*names, copies=1)):
        if game.question.decision not in asked:
            asked.add(game.question.decision)
            assert list(buttons(site.get("/seat"))) == game.question.options
    assert 'id="ending"' in site.get("/seat")
    assert {Decision.PLAY, Decision.MOVE, Decision.HEAL, Decision.OPTION} <= asked


def test_a_seat_reads_the_cards_that_it_picks_from_and_the_card_that_asks(site):
    scenario = with_gallery("Manbo Célestine", "Bol de gombo", "Rails arrachés")
    picks = (site.get("/seat") for g in questions(site, scenario) if g.question.decision is Decision.PICK)
    page = next(page for page in picks if len(set(buttons(page).values())) > 1)
    meaning = {card.name: " ".join(describe_card(card)) for card in gallery()}
    assert sorted(buttons(page).values()) == [f"{n} {meaning[n]}" for n in ("Bol de gombo", "Rails arrachés")]
    assert text_of(re.search('id="reason">(.*?)<', page)[1]) == meaning["Manbo Célestine"]


def drawn(site, scenario, wanted):
    """The first moment of a seat's game that is as wanted, and the text of each seat and of the middle."""
    game = next(game for game in questions(site, scenario) if wanted(game.view(0)))
    parts = re.split(r'<div class="panel seat[^>]*id="(?:seat-\d|middle)">', site.get("/seat"))
    return game.view(0), [text_of(part) for part in parts[1:]]


def test_a_kept_effect_lies_in_front_of_its_player_and_another_on_the_table(site):
    scenario = with_gallery("Chevrotine rouillée", "Rails arrachés")
    names = [card.name for card in scenario.variant.played.cards]
    view, parts = drawn(site, scenario, lambda view: len({card for card, *_ in view.effects}) == 2)
    owners = {owner for card, owner, *_ in view.effects if names[card] == "Chevrotine rouillée"}
    assert {n for n, part in enumerate(parts) if "Chevrotine rouillée" in part} == owners
    assert [n for n, part in enumerate(parts) if "Rails arrachés" in part] == [4]


def test_a_question_is_answered_once(site):
    site.post("/seat", players="4", spirit="languenoire")
    sitting = site.desk.sitting
    ticket, option = sitting.ticket, sitting.game.question.options[0]
    site.refusal("/seat/answer", ticket=ticket, option="99")
    site.post("/seat/answer", ticket=ticket, option=option)
    events = len(sitting.game.events)
    site.post("/seat/answer", ticket=ticket, option=option)
    assert len(sitting.game.events) == events
