"""What a seat is sent does not depend on what it may not see."""

import html
import random
import re

from experiments.cardtext.say.sentences import describe_card
from experiments.decks.editing import card_key, cells_of, with_cards
from experiments.decks.gallery import gallery
from experiments.decks.load import builtin_deck
from experiments.play.game import SteppedGame
from experiments.play.view import members
from experiments.scenario import DeckFile, Scenario
from experiments.web.parts.story import steps_of
from experiments.web.workshop.sitting import Sitting
from sim.cards.vocabulary import CardType
from sim.state.codes import Decision, Event
from strategies import match
from strategies.training.chances import forecaster


def test_the_page_of_a_seat_is_the_same_whatever_the_rivals_hold(site):
    sitting = Sitting.dealt(Scenario.build(settings={"players": 4}), 3, seat=3)
    for _answer in range(6):
        site.desk.sitting = sitting = sitting.answering(sitting.game().question.options[-1])
    page, seats = site.get("/seat"), sitting.game().state.seats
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
    assert all(re.search(r"draws (a card|\d cards)\.", text) for text in seen if text.startswith("P"))
    assert not any("card" in text for text in whole)


def with_gallery(*names, copies=4, **settings):
    """The built-in board, with these cards of the gallery as its only Effets and Personnages."""
    usual, chosen = builtin_deck(), [card for card in gallery() if card.name in names]
    assert len(chosen) == len(names)
    dropped = (card for card in usual.cards if card.type in (CardType.EFFECT, CardType.CHARACTER))
    edits = {card_key(card): None for card in dropped}
    for card in chosen:
        count = {} if card.type in (CardType.RULE, CardType.SPIRIT) else {"copies": str(copies)}
        edits[card_key(card)] = cells_of(card) | count
    file = DeckFile(with_cards(usual, edits), {}, "")
    return Scenario.build(file, "random", {"players": 4} | settings)


def questions(site, scenario, games=20):
    """Plays at random, and stops at each question."""
    chance = random.Random(0)
    for number in range(games):
        site.desk.sitting = sitting = Sitting.dealt(scenario, number, seat=number % 4)
        while question := sitting.game().question:
            yield sitting.game()
            site.desk.sitting = sitting = sitting.answering(chance.choice(question.options))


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


def seats_drawn(site):
    """The text of each seat, then of the middle of the table."""
    parts = re.split(r'<div class="panel seat[^>]*id="(?:seat-\d|middle)">', site.get("/seat"))
    return [text_of(part) for part in parts[1:]]


def drawn(site, scenario, wanted):
    """The first moment of a seat's game that is as wanted."""
    game = next(game for game in questions(site, scenario) if wanted(game.view(0)))
    return game.view(0), seats_drawn(site)


def test_a_kept_effect_lies_in_front_of_its_player_and_another_on_the_table(site):
    scenario = with_gallery("Chevrotine rouillée", "Rails arrachés")
    names = [card.name for card in scenario.variant.played.cards]
    view, parts = drawn(site, scenario, lambda view: len({card for card, *_ in view.effects}) == 2)
    owners = {owner for card, owner, *_ in view.effects if names[card] == "Chevrotine rouillée"}
    assert {n for n, part in enumerate(parts) if "Chevrotine rouillée" in part} == owners
    assert [n for n, part in enumerate(parts) if "Rails arrachés" in part] == [4]


def test_markers_are_drawn_where_they_lie_as_the_story_counts_them(site):
    scenario = with_gallery("Veines noires", "Pourrisouffle", spirit="pourrisouffle")
    seen = set()
    for game in questions(site, scenario):
        marks = [event for event in game.events if event.kind is Event.MARKS and event.details["change"] > 0]
        if not marks or marks[-1].view.markers != game.view(0).markers:
            continue
        mark, (count, _change) = marks[-1], marks[-1].details.values()
        on_card = game.scenario.variant.played.cards[game.state.table.rules.clauses[mark.view.cause].card]
        if on_card.name not in seen and count == 2:
            seen.add(on_card.name)
            parts = seats_drawn(site)
            if on_card.name == "Veines noires":
                assert "Veines noires 2 markers" in parts[mark.seat]
            else:
                struck = [e for e in game.events[: game.events.index(mark)] if e.kind is Event.FIRES][-1]
                assert all("Corruption ×" in parts[seat] for seat in members(struck.details["targets"]))
                assert any("Corruption ×2" in part for part in parts[:4])
        if len(seen) == 2:
            break
    assert len(seen) == 2


def test_a_card_laid_on_a_place_and_cards_put_under_another_are_drawn(site):
    trap = [
        {"operation": "donner", "what": "cette_carte", "to": "ici"},
        {"when": "entre", "target": "moi", "operation": "pv", "value": "-1"},
    ]
    kitty = {"when": "fin_tour", "target": "premier_joueur", "operation": "donner", "what": "Tir"}
    edits = {
        "effect.piege": {"type": "effect", "name": "Piège", "copies": "9", "rows": trap},
        "rule.cagnotte": {
            "type": "rule",
            "name": "Cagnotte",
            "rows": [kitty | {"value": "1", "to": "cette_carte"}],
        },
    }
    scenario = Scenario.build(DeckFile(with_cards(builtin_deck(), edits), {}, ""), "random", {"players": 4})
    view, parts = drawn(site, scenario, lambda view: view.stacked and any(e[2] >= 0 for e in view.effects))
    assert re.search(rf"Cagnotte (Tir|face down) ×{len(view.stacked)}", parts[4])
    squares = site.get("/seat").split('class="paper square')[1:]
    laid_on = {site for _card, _owner, site, _copy in view.effects if site >= 0}
    assert {n for n, square in enumerate(squares) if 'sign effect">Piège' in square} == laid_on


def test_a_seat_chooses_its_character_where_the_rules_let_it(site, monkeypatch):
    monkeypatch.setattr(match, "_REPUTATION_GAMES", 64)
    scenario = with_gallery(
        "Gros Honoré", "Papa Linceul", "Silas l'Anguille", **{"rules.character": "chosen"}
    )
    meaning = {card.name: " ".join(describe_card(card)) for card in gallery()}
    number = next(
        n for n in range(20) if Sitting.dealt(scenario, n, 2).game().question.decision is Decision.CHARACTER
    )
    others = set()
    for option in (0, 1):
        site.desk.sitting = sitting = Sitting.dealt(scenario, number, seat=2)
        assert set(sitting.game().view(2).character[:4]) == {-1}  # all reveal together
        offered = buttons(site.get("/seat"))
        site.post("/seat/answer", ticket=sitting.ticket, option=option)
        sitting = site.desk.sitting
        view = sitting.game().view(2)
        kept = scenario.variant.played.cards[view.character[2]].name
        assert offered[option] == f"{kept} {meaning[kept]}"
        assert view.hp[2] == (6 if kept == "Gros Honoré" else 4)
        assert [event.kind for event in sitting.game().events].count(Event.DEALT) == 1
        others.add((*view.character[:2], view.character[3], *view.places))
    assert len(others) == 1


def test_a_question_is_answered_once(site):
    site.post("/seat", players="4", spirit="languenoire")
    sitting = site.desk.sitting
    ticket, option = sitting.ticket, sitting.game().question.options[0]
    site.refusal("/seat/answer", ticket=ticket, option="99")
    site.post("/seat/answer", ticket=ticket, option=option)
    answered = site.desk.sitting
    site.post("/seat/answer", ticket=ticket, option=option)
    assert site.desk.sitting is answered is not sitting


def test_a_watched_game_draws_each_chance_or_says_why_not(site, monkeypatch):
    assert "could not be learnt" in site.get("/game", players=4)
    monkeypatch.setattr("strategies.training.chances.GAMES", 3000)
    monkeypatch.setattr("strategies.training.chances.TOLERANCE", 0.5)
    page = site.get("/game", players=3, spirit="voracharnel")
    forecaster.cache_clear()
    assert page.count("<polyline class=") == 3 and "Turning point: on turn" in page


def test_experts_sit_at_the_pages_table(site):
    site.post("/set", key="bots", value="experts")
    site.post("/set", key="bot.experts.games", value="100")
    assert "experts" in site.get("/game", players=3).partition('id="play-area"')[2]
