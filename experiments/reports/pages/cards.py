"""The report on the cards: the whole deck in one picture, what to do, then each card's figures."""

from collections.abc import Mapping, Sequence

from experiments.judging.goal import STRONG, WEAK
from experiments.language import _, plural
from experiments.language.wording import MORE_TURNS, POINTS, RATE, TIMES, card_label, figure, listed
from experiments.reports.model import Block, Command, DataTable, Dot, Dots, Figure, Note, Page, Section
from experiments.reports.pages import exhibits
from experiments.reports.verdict import card_verdict_name, counts_in_words, worse_in_words
from experiments.stats.intervals import UNKNOWN, Estimate, jointly, with_interval
from experiments.stats.measures import KEY_MEASURES, change_unit, measure_name
from experiments.studies.cards.answer import Worths
from experiments.studies.cards.pairs import Pair
from experiments.studies.cards.worth import DULL, EFFECT_GAIN, ENDING, FAULTS, SWING, CardVerdict, Worth
from experiments.studies.edits import sentences
from sim.cards.model import Card
from sim.cards.vocabulary import CardType
from sim.variant import TYPE_NAMES

ANSWER = Worths
_HELD = (CardType.CHARACTER, CardType.PLACE, CardType.EFFECT)
_MOST_NAMED, _MOST_PAIRS, _MOST_DRAWN = 5, 10, 30  # the last, of each type


def page(found: Worths) -> Page:
    tables = [
        table
        for kind in (*_HELD, CardType.ACTION, CardType.RULE)
        if (table := cards_table(found.cards, kind)).rows
    ]
    to_do = [block for worth in found.cards for block in _to_do(found, worth)]
    pairs = [_pair_sentence(pair) for pair in found.pairs[:_MOST_PAIRS]]
    by_count = {_("{n} players", n=n): own for n, own in found.by_count.items()}
    effects = [chart for m in KEY_MEASURES for chart in effects_chart(f"effects-{m}", found.cards, m)]
    sections = [
        Section(_("What to do"), to_do, unfolded=True),
        *(Section(table.title, [Note(_legends()[table.name]), table]) for table in tables),
        Section(_("What each Effet does to a game"), effects),
        Section(_("Cards that do more together"), pairs or [_("No pair stands out from chance.")]),
        Section(_("How often bots take a card's choices"), _choices(found)),
        Section(_("By Esprit"), _split("by-spirit", found, found.by_spirit)),
        Section(_("By player count"), _split("by-players", found, by_count)),
        Section(_("How cards are judged"), _method(found)),
    ]
    return Page(
        _("Balloon Rouge: what each card is worth"),
        [_fairness_sentence(found), *_other_sentences(found), *pairs[:1]],
        [section for section in sections if section.blocks],
        data=found.data(),
        chart=deck_chart("answer", found.cards),
        cells_in_workbook=False,
        brief=["", *(block for block in to_do if isinstance(block, str)), *tables[:1]],
        details=[*tables[1:], *_choices(found)],
    )


def _named(found: Worths, worth: Worth) -> str:
    """With the figure that earns it its verdict."""
    own, name = found.where_worst(worth), card_label(worth.card)
    said = []
    if worth.is_unfair and (strength := own.strength):
        is_effect = worth.card.type is CardType.EFFECT
        gain = _("{gain} for whoever turns it", gain=figure(strength.value - 1, MORE_TURNS))
        said.append(gain if is_effect else figure(strength.value, TIMES))
    said += [_("with {players} players", players=counts_in_words(worth.players))] if worth.players else []
    return f"{name} ({' '.join(said)})" if said else name


def _list(found: Worths, verdict: CardVerdict) -> str:
    names = [_named(found, worth) for worth in found.having(verdict)]
    if rest := len(names[_MOST_NAMED + 1 :]):
        names[_MOST_NAMED:] = [plural("{n} other", "{n} others", rest + 1)]
    return listed(names)


def _fairness_sentence(found: Worths) -> str:
    strong, weak = (_list(found, verdict) for verdict in (CardVerdict.STRONG, CardVerdict.WEAK))
    players = counts_in_words(list(found.by_count))
    if not (strong or weak):
        return _("With {players} players, no card is clearly too strong or too weak.", players=players)
    parts = [
        _("too strong, {cards}", cards=strong) if strong else _("none is too strong"),
        _("too weak, {cards}", cards=weak) if weak else _("none is too weak"),
    ]
    return _(
        "With {players} players, in fair shares of the wins: {parts}.",
        players=players,
        parts=_("; ").join(parts),
    )


def _other_sentences(found: Worths) -> list[str]:
    def sentence(templates: Mapping[CardVerdict, str]) -> str:
        return " ".join(
            f"{start} {cards}." for own, start in templates.items() if (cards := _list(found, own))
        )

    faults = {
        CardVerdict.SWINGY: _("Overturning games:"),
        CardVerdict.DULL: _("Hardly ever changing a game:"),
    }
    unjudged = {
        CardVerdict.MISPLAYED: _("Played badly by the bots, so judge at your table:"),
        CardVerdict.INFORMATION: _("Worth only information, which bots do not value:"),
    }
    return list(filter(None, map(sentence, (faults, unjudged))))


def deck_chart(name: str, cards: Sequence[Worth]) -> Dots:
    """In a very large deck, those of each type that are furthest from a fair share."""
    dots = []
    for kind in _HELD:
        own = [(w, strength) for w in cards if w.card.type is kind and (strength := w.strength)]
        for worth, strength in sorted(own[:_MOST_DRAWN], key=lambda pair: -pair[1].value):
            label, is_plain = card_label(worth.card), worth.verdict in (CardVerdict.FINE, CardVerdict.UNCLEAR)
            remark = "" if is_plain else card_verdict_name(worth.verdict)
            dots.append(Dot(label, strength, worth.verdict, is_plain, TYPE_NAMES[kind], remark))
    faults = sum(worth.verdict in FAULTS for worth in cards)
    title = plural("{n} card of {all} needs a look", "{n} cards of {all} need a look", faults, all=len(cards))
    note = _(
        "A Personnage or Lieu is drawn at the wins of whoever has it or starts there. An Effet is drawn "
        "at 1, plus what it gains for whoever turns it."
    )
    title = title if faults else _("No card stands out")
    axis = _("Wins, in fair shares")
    return Dots(name, title, axis, TIMES, dots, 1, f"{note} {exhibits.fair_note()}", (WEAK, STRONG))


def effects_chart(name: str, cards: Sequence[Worth], measure: str) -> list[Dots]:
    """What each Effet changes in the games where it is turned."""
    own = {
        card_label(w.card): w.figures[measure] for w in cards if w.card.type is CardType.EFFECT and w[measure]
    }
    dots = [
        Dot(card, one.estimate(), measure, not one.estimate(jointly(len(own))).side())
        for card, one in own.items()
    ]
    what, unit = measure_name(measure), change_unit(measure)
    title = _("{measure}: nothing makes a clear change", measure=what)
    if top := max(
        (dot for dot in dots if not dot.faint), key=lambda dot: abs(dot.estimate.value), default=None
    ):
        said = {"measure": what, "change": figure(top.estimate.value, unit), "what": top.label}
        title = _("{measure}: the largest change, {change}, comes from {what}", **said)
    note = _("Against a blank, in the games where it is turned. A hollow dot is no clear change.")
    dots.sort(key=lambda dot: -dot.estimate.value)
    return [Dots(name, title, exhibits.change_axis(measure), unit, dots, 0.0, note)] if dots else []


def _to_do(found: Worths, worth: Worth) -> list[Block]:
    own, card = found.where_worst(worth), card_label(worth.card)
    if worth.players:
        card += f" ({_('with {players} players', players=counts_in_words(worth.players))})"
    if worth.verdict is CardVerdict.SWINGY:
        ending = max((m for m in own.changes if m != "turns"), key=lambda m: abs(own.changes[m].value))
        return [
            _(
                "{card} changes the winner of {swing} of the games in which it is turned, and “{ending}” by "
                "{change}. Soften it, unless you want such a card.",
                card=card,
                swing=with_interval(own["swing"] or UNKNOWN, RATE),
                ending=measure_name(ending),
                change=with_interval(own.changes[ending], POINTS),
            )
        ]
    if worth.verdict is CardVerdict.DULL:
        return [_("{card} hardly ever changes a game: make it act more often, or replace it.", card=card)]
    if not worth.is_unfair:
        return []
    said = {"card": card, "verdict": card_verdict_name(worth.verdict), "figure": _strength(own)}
    told = _("{card} is {verdict}: {figure}.", **said)
    if not (remedy := found.remedies.get(worth.card)):
        return [f"{told} {_('No number, limit or bonus was found to bring it back: it needs rewriting.')}"]
    after = {"change": " ".join(sentences(found.run.base, remedy.changes)), "figure": _strength(remedy.after)}
    tried = (
        _("To bring it back — {change} On fresh deals, {figure}.", **after)
        if remedy.cures
        else _("The best that was found is not enough — {change} On fresh deals, {figure}.", **after)
    )
    harms = worse_in_words(remedy.comparison)
    worse = [_("This clearly worsens {worse}.", worse=harms)] if harms else []
    fresh = remedy.comparison.after.results[0]
    again = Command(_("To play that again:"), fresh.scenario.command("simulate", games=fresh.games))
    return [" ".join([told, tried, *worse]), *([again] if worth.card.type is not CardType.EFFECT else [])]


def _strength(worth: Worth) -> str:
    if worth.card.type is CardType.EFFECT:
        gain = with_interval(worth["gain"] or UNKNOWN, MORE_TURNS)
        return _("whoever turns it gains {gain} fair shares", gain=gain)
    return _("it wins {wins} fair shares", wins=with_interval(worth["wins"] or UNKNOWN, TIMES))


def _pair_sentence(pair: Pair) -> str:
    names = {"card": card_label(pair.card), "partner": card_label(pair.partner)}
    if pair.measure == "gain":
        return _(
            "With {partner} in the game, {card} is worth {extra} fair shares more to its player.",
            extra=with_interval(pair.extra, TIMES),
            **names,
        )
    return _(
        "With {partner} in the game, {card} moves “{ending}” by a further {extra}.",
        ending=measure_name(pair.measure),
        extra=with_interval(pair.extra, POINTS),
        **names,
    )


def _legends() -> dict[str, str]:
    """By the name of each type's table."""
    return {
        "character": _(
            "Wins and gains are in fair shares. The gain is over a blank Personnage, on the same deals."
        ),
        "place": _(
            "Wins and gains are those of whoever starts there. The rest is over the games that have it."
        ),
        "effect": _(
            "In the games where it is turned, against a blank. Wins and gains are those of whoever turned it."
        ),
        "action": _("How often it does its job when it is played, and what one more copy changes."),
        "rule": _("Against a blank in its place."),
    }


def cards_table(cards: Sequence[Worth], kind: CardType) -> DataTable:
    held = {"wins": (_("Wins"), TIMES), "gain": (_("Gain over a blank"), MORE_TURNS)}
    swing = {"swing": (_("Changes the winner"), RATE)}
    changes = {measure: (measure_name(measure), change_unit(measure)) for measure in KEY_MEASURES}
    columns = {
        CardType.CHARACTER: held | swing,
        CardType.ACTION: {"useful": (_("Does its job"), RATE)} | changes,
        CardType.RULE: swing | changes,
    }.get(kind, held | swing | changes)
    rows = [
        [
            card_label(w.card),
            _verdict(w),
            *(
                _figure(w[name] if _is_worth_showing(w, name) else None, unit)
                for name, (_title, unit) in columns.items()
            ),
        ]
        for w in cards
        if w.card.type is kind
    ]
    titles = [_("Card"), _("Verdict"), *(title for title, _unit in columns.values())]
    return DataTable(kind.value, TYPE_NAMES[kind], titles, rows)


def _is_worth_showing(worth: Worth, figure: str) -> bool:
    return bool(worth.card.clauses) or worth.card.type is CardType.ACTION or figure == "wins"


def _verdict(worth: Worth) -> str:
    name = card_verdict_name(worth.verdict) if worth.card.simulated else _("not simulated")
    return " ".join(
        [
            name,
            *([_("with {players} players", players=counts_in_words(worth.players))] if worth.players else []),
        ]
    )


def _figure(estimate: Estimate | None, unit: str) -> Figure:
    return Figure(estimate or UNKNOWN, unit)


def _choices(found: Worths) -> list[Block]:
    rows = [
        [card_label(worth.card), row + 1, Figure(taken, RATE)]
        for worth in found.cards
        for row, taken in worth.choices.items()
    ]
    title = _("Of the games in which an option is offered, those in which it is taken at least once")
    return [DataTable("choices", title, [_("Card"), _("Clause"), _("Taken")], rows)] if rows else []


def _split(name: str, found: Worths, parts: Mapping[str, Mapping[Card, Worth]]) -> list[Block]:
    def table(measure: str, title: str, unit: str) -> DataTable:
        cards = [w.card for kind in _HELD for w in found.cards if w.card.type is kind and w[measure]]
        rows = [[card_label(c), *(_figure(own[c][measure], unit) for own in parts.values())] for c in cards]
        return DataTable(f"{name}-{measure}", title, [_("Card"), *parts], rows, folded=measure == "gain")

    shown = (("wins", _("Wins, in fair shares"), TIMES), ("gain", _("Gain over a blank"), MORE_TURNS))
    return [table(*one) for one in shown] if len(parts) > 1 else []


def _method(found: Worths) -> list[Block]:
    lines = {
        "strong": STRONG,
        "weak": WEAK,
        "gain": EFFECT_GAIN,
        "swing": SWING,
        "ending": ENDING,
        "dull": DULL,
    }
    return [
        _(
            "{games} games were played, with Personnages dealt at random. Some were played again with a "
            "blank in the place of each card that they met.",
            games=sum(result.games for result in found.surveys),
        ),
        _(
            "A Personnage or Lieu is strong over {strong:1} fair shares and weak under {weak:1}; an Effet, "
            "if it gains or costs {gain:1}. A card is dull if it changes the winner of under {dull:%} of its "
            "games.",
            **lines,
        ),
        _(
            "One card more or less in a hand reshuffles the rest of a game, so an ordinary Effet changes "
            "many winners. It is swingy only if it changes {swing:pt} more than a card that merely turns up "
            "the top of the pile, or moves an ending by {ending:pt}.",
            **lines,
        ),
        _("Each remedy is for its card alone. “balloon tune” mends them together, and the rest of the game."),
    ]
