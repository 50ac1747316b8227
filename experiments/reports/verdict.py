"""A verdict in words, the same for every study: the goal, how the game stands, what to do, and for whom."""

import math
from collections.abc import Collection, Sequence

from experiments.judging import Comparison, Goal, Judgement, Opinions, Shift, Status, Target, Verdict, Version
from experiments.judging.cases import Case, every_case
from experiments.judging.verdict import Cuts
from experiments.judging.version import Check
from experiments.language import _, number, plural, say
from experiments.language.names import bots_name
from experiments.language.wording import TIMES, case_name, figure, listed
from experiments.reports.advice import SENTENCES
from experiments.stats.intervals import with_interval
from experiments.stats.measures import change_unit, is_share, measure_name, subject_name, unit_of
from experiments.stats.result import Result
from experiments.studies.cards.worth import CardVerdict
from sim.cards.model import Deck
from sim.cards.vocabulary import CardType
from sim.measures import EXTREMES

_MOST_NAMED, _MOST_MENDED = 3, 4


def _short(value: float) -> str:
    shown = round(value, 4)
    return number(shown, str(len(f"{shown:f}".rstrip("0").partition(".")[2])))


def target_in_words(target: Target, deck: Deck | None = None) -> str:
    def bound(value: float) -> str:
        return _("{n}%", n=_short(100 * value)) if is_share(target.measure) else _short(value)

    if math.isinf(target.high):
        span = _("at least {low}", low=bound(target.low))
    elif not target.low:
        span = _("at most {high}", high=bound(target.high))
    else:
        span = _("{low} to {high}", low=bound(target.low), high=bound(target.high))
    usual = {
        "turns": _("{span} turns", span=span),
        "escape": _("{span} of escapes", span=span),
        "no_winner": _("{span} with no winner", span=span),
        "strongest": _("{span} fair shares for the strongest Personnage", span=span),
        "weakest": _("{span} fair shares for the weakest Personnage", span=span),
    }
    return usual.get(target.measure) or _(
        "{span} for “{what}”", span=span, what=measure_name(target.measure, deck)
    )


def goal_in_words(goal: Goal, deck: Deck | None = None) -> str:
    ends = {target.measure: target for target in goal if target.measure in EXTREMES}
    if len(ends) < 2 or ends["strongest"].low or math.isfinite(ends["weakest"].high):
        return listed([target_in_words(target, deck) for target in goal])
    fair = _(
        "every Personnage at {low} to {high} fair shares",
        low=_short(ends["weakest"].low),
        high=_short(ends["strongest"].high),
    )
    return listed([*(target_in_words(target, deck) for target in goal.case_by_case), fair])


def judgement_name(judgement: Judgement) -> str:
    names = (_("better"), _("worse"), _("mixed"), _("negligible"), _("unclear"))
    return dict(zip(Judgement, names, strict=True))[judgement]


def card_verdict_name(verdict: CardVerdict) -> str:
    names = (_("misplayed"), _("information"), _("too strong"), _("too weak"), _("swingy"), _("dull"))
    return dict(zip(CardVerdict, (*names, _("fine"), _("unclear")), strict=True))[verdict]


def status_name(status: Status) -> str:
    return dict(zip(Status, (_("targets met"), _("too near to tell"), _("targets missed")), strict=True))[
        status
    ]


def quoted(table: str) -> str:
    return _("“{text}”", text=bots_name(table))


def name_of(case: Result) -> str:
    return case_name(case.spirits[0].name, case.players)


def counts_in_words(counts: Collection[int]) -> str:
    if len(counts) > 2 and max(counts) - min(counts) < len(counts):
        return _("{low} to {high}", low=min(counts), high=max(counts))
    return listed([str(count) for count in sorted(counts)])


def where(cases: Sequence[Result], among: Sequence[Result]) -> str:
    """By their Esprits or their player counts, if that says which; else by their number."""
    spirits, counts = list(dict.fromkeys(case.spirits[0].name for case in cases)), {c.players for c in cases}
    if not cases:
        return _("in no case")
    if len(cases) == len(among) > min(len(spirits), _MOST_NAMED):
        return _("in all {n} cases", n=len(among))
    if sum(case.spirits[0].name in spirits for case in among) == len(cases) and len(spirits) <= _MOST_NAMED:
        return _("against {spirits}", spirits=listed(spirits))
    if sum(case.players in counts for case in among) == len(cases):
        return _("with {players} players", players=counts_in_words(counts))
    if len(spirits) == 1 and len(cases) == len(counts):
        return _(
            "against {spirit} with {players} players", spirit=spirits[0], players=counts_in_words(counts)
        )
    return plural("in {n} case of {all}", "in {n} cases of {all}", len(cases), all=len(among))


def where_met(version: Version) -> str:
    return where(version.met, version.cases)


def check_in_words(check: Check) -> str:
    measure = check.target.measure
    what = measure_name(measure, check.case.scenario.file.deck)
    value = with_interval(check.estimate, unit_of(measure))
    if measure in EXTREMES and (parts := check.case.parts(measure)):
        card = subject_name(next(iter(parts)), check.case.scenario.file.deck)
        said = {"card": card, "value": value, "players": check.case.players}
        return _("{card} wins {value} fair shares with {players} players", **said)
    return _("“{what}” is at {value} for {case}", what=what, value=value, case=name_of(check.case))


def _setting(version: Version) -> dict[str, str]:
    players = counts_in_words({case.players for case in version.cases})
    return {"players": players, "targets": goal_in_words(version.goal, version.scenario.file.deck)}


def standing_sentence(today: Version) -> str:
    said = {"where": where(today.having(today.status), today.cases), "check": check_in_words(today.worst())}
    sentences = (
        _(
            "With {players} players, today's game meets the targets ({targets}) {where}.",
            **said,
            **_setting(today),
        ),
        _(
            "Today's game is too near the edge of the targets ({targets}) to tell {where}: {check}.",
            **said,
            **_setting(today),
        ),
        _(
            "Today's game misses the targets ({targets}) {where}: at worst, {check}.",
            **said,
            **_setting(today),
        ),
    )
    return dict(zip(Status, sentences, strict=True))[today.status]


def met_sentence(comparison: Comparison) -> str:
    """A part of one, on where the targets are met before and after."""
    before, after = where_met(comparison.before), where_met(comparison.after)
    if not comparison.after.met:
        lost = _("they were met {before}, and no longer surely are", before=before)
        return lost if comparison.before.met else _("neither version surely meets them")
    if not comparison.before.met:
        return _("they are now met {after}", after=after)
    if before == after:
        return _("they are met {after}, as before", after=after)
    return _("they are met {after}, and were {before}", before=before, after=after)


def judgement_sentence(comparison: Comparison) -> str:
    phrases = (
        _("the new version is better"),
        _("the new version is worse"),
        _("the new version is neither better nor worse"),
        _("the difference is negligible"),
        _("there is no clear answer"),
    )
    verdict, cases = dict(zip(Judgement, phrases, strict=True))[comparison.judgement], comparison.after.cases
    if others := listed([target_in_words(target) for target in comparison.against_the_grain]):
        verdict = _("{verdict} overall, though not for “{targets}”", verdict=verdict, targets=others)
    # Where the average case decides, the few cases that show it on their own would seem to be the only ones.
    ways = [way for way in (Judgement.WORSE, Judgement.BETTER) if way is not Judgement.of(comparison.closer)]
    told = {judgement_name(way): comparison.cases(way) for way in ways}
    if moved := [f"{name} {where(own, cases)}" for name, own in told.items() if 0 < len(own) < len(cases)]:
        verdict += f" ({_('; ').join(moved)})"
    said = {"verdict": verdict, "met": met_sentence(comparison), **_setting(comparison.after)}
    return _("With {players} players and for the targets ({targets}), {verdict}: {met}.", **said)


def shift_in_words(shift: Shift, name: str) -> str:
    values = {
        "name": name,
        "before": figure(shift.before.value, unit_of(shift.measure)),
        "after": figure(shift.after.value, unit_of(shift.measure)),
        "change": with_interval(shift.difference, change_unit(shift.measure)),
    }
    if shift.difference.value > 0:
        return _("{name}: up from {before} to {after}, a change of {change}.", **values)
    return _("{name}: down from {before} to {after}, a change of {change}.", **values)


def _moves_in_words(shifts: Sequence[Shift], deck: Deck, most: int | None = None) -> str:
    def told(shift: Shift) -> str:
        name, unit = _("“{text}”", text=measure_name(shift.measure, deck)), unit_of(shift.measure)
        span = f"{figure(shift.before.value, unit)} → {figure(shift.after.value, unit)}"
        if shift.is_of_a_card:
            before, after = (figure(wins, TIMES) for wins in shift.in_fair_shares)
            name = subject_name(shift.measure, deck)
            span = _("{before} → {after} fair shares", before=before, after=after)
        count = " " + _("with {players} players", players=shift.players) if shift.players else ""
        return f"{name} ({span}{count})"

    others = len(shifts) - len(named := shifts[:most])
    return listed([*map(told, named), *([plural("{n} other", "{n} others", others)] if others else [])])


def worse_in_words(comparison: Comparison) -> str:
    harms = comparison.side_effects
    if any(shift.measure.startswith("character_") for shift in harms):  # which says it better
        harms = [shift for shift in harms if shift.measure not in EXTREMES]
    return _moves_in_words(harms, comparison.after.scenario.file.deck)


def effects_sentence(comparison: Comparison) -> str:
    """The cards that are most mended, and every card or measure that is made worse, if there is any."""
    mended = _moves_in_words(comparison.mended, comparison.after.scenario.file.deck, _MOST_MENDED)
    worse = worse_in_words(comparison)
    if mended and worse:
        return _(
            "The new version brings {mended} nearer a fair share, but clearly worsens {worse}.",
            mended=mended,
            worse=worse,
        )
    if mended:
        return _("The new version brings {mended} nearer a fair share.", mended=mended)
    return worse and _("The new version clearly worsens {worse}.", worse=worse)


def cuts_sentence(cuts: Cuts) -> str:
    causes = _("; ").join(say(limit.reached_by(card)) for card, limit in cuts.causes[:_MOST_NAMED])
    return plural(
        "{n} game was cut short, up to {share:%} of a case: {causes}.",
        "{n} games were cut short, up to {share:%} of a case: {causes}.",
        cuts.games,
        share=cuts.worst_share,
        causes=causes or _("cards set each other off"),
    )


def advice_sentence(verdict: Verdict) -> str:
    cases = where(verdict.cases, verdict.version.cases) if verdict.version else ""
    return _(SENTENCES[verdict.advice].template, **verdict.about, where=cases)


def limits_sentence(not_played: Sequence[Case], deck: Deck) -> str:
    """By whole player counts and whole Esprits, as far as those say which."""
    played = [case for case in every_case(deck) if case not in not_played]
    names = {card.id: card.name for card in deck.of_type(CardType.SPIRIT)}
    counts = {case.players for case in not_played} - {case.players for case in played}
    spirits = {case.spirit for case in not_played} - {case.spirit for case in played}
    rest = [
        case_name(names[spirit], n) for spirit, n in not_played if spirit not in spirits and n not in counts
    ]
    parts = [
        counts and _("with {players} players", players=counts_in_words(counts)),
        spirits and _("against {spirits}", spirits=listed(sorted(names[spirit] for spirit in spirits))),
        rest and _("for {cases}", cases=_("; ").join(rest)),
    ]
    others = _(", nor ").join(part for part in parts if part)
    return _("This holds only for the cases played, and not {others}.", others=others)


def opinions_sentence(opinions: Opinions, deck: Deck) -> str:
    span = _span(opinions, deck) if opinions.extremes else ""
    if opinions.agree:
        return _("; ").join(filter(None, (_agreement(opinions), span))) + "."
    if not span:
        return _("No other table of bots was tried, and people may play otherwise.")
    return {
        True: _("The table matters: {span}.", span=span),
        False: _("The table matters little: {span}.", span=span),
        None: _("There are too few games to tell whether the table matters: {span}.", span=span),
    }[opinions.differ]


def _span(opinions: Opinions, deck: Deck) -> str:
    measure, (lowest, highest) = opinions.measure, opinions.extremes
    what = measure_name(measure, deck) + (f" ({name_of(opinions.case)})" if opinions.case else "")
    unit = change_unit(measure) if opinions.is_change else unit_of(measure)
    return _(
        "“{what}” goes from {low} among {low_table} to {high} among {high_table}",
        what=_("{what}, change", what=what) if opinions.is_change else what,
        low=with_interval(opinions.figures[lowest], unit),
        high=with_interval(opinions.figures[highest], unit),
        low_table=quoted(lowest),
        high_table=quoted(highest),
    )


def _agreement(opinions: Opinions) -> str:
    agree = opinions.agree or {}
    yes, no, unsure = (
        listed([quoted(t) for t in agree if agree[t] is holds]) for holds in (True, False, None)
    )
    if no and yes:
        return _("This holds among {yes}, but not among {no}", yes=yes, no=no)
    if no:
        return _("This does not hold among {no}", no=no)
    if yes and unsure:
        return _("This holds among {yes}, and is unclear among {unsure}", yes=yes, unsure=unsure)
    if yes:
        return _("This holds at every table tried")
    return _("There are too few games to tell whether this holds at other tables")
