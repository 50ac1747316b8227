"""The report of a comparison: the verdict, the versions and the cards that changed, then every measure."""

import math
import re
from dataclasses import replace
from pathlib import PurePath

from babel.dates import format_date

from experiments.judging import Comparison, Judgement, Shift, Target, Version, case_of
from experiments.language import _, current, plural
from experiments.language.names import change_in_words, file_name, setting_name, settings_in_words
from experiments.language.wording import POINTS, RATE, card_label, figure, listed
from experiments.reports.model import (
    Block,
    Chart,
    Curve,
    Curves,
    DataTable,
    Dot,
    Dots,
    Figure,
    Note,
    Page,
    Section,
)
from experiments.reports.pages import exhibits
from experiments.reports.verdict import judgement_name, judgement_sentence, shift_in_words
from experiments.scenario.changes import card_changes, changed_keys, is_about_a_card
from experiments.stats.intervals import UNKNOWN, Estimate, with_interval
from experiments.stats.measures import KEY_MEASURES, change_unit, measure_name, unit_of
from experiments.studies.compare.compare import MOST_ALONE
from experiments.studies.compare.review import Review
from experiments.studies.compare.versions import date_in

ANSWER = Review
_MOST_NAMED, _MOST_CHARTED, _MOST_TOLD = 3, 6, 6


def page(review: Review) -> Page:
    whole, is_history, told = review.comparison, len(review.versions) > 2, _clear_shifts(review)
    sides = {_("Before"): whole.before, _("After"): whole.after}
    tables = [
        exhibits.shifts_table(
            "differences", _scope_name(review, scope), exhibits.by_measure(shifts, review.deck)
        )
        for scope, shifts in review.shifts.items()
    ]
    changed = [f"{change_in_words(key, *pair, review.deck)}." for key, pair in review.settings.items()]
    sections = [
        *([_history_section(review)] if is_history else []),
        Section(_("What changed"), [*changed, *_card_tables(review), *_card_notes(review)]),
        *exhibits.goal_sections(sides),
        Section(_("Every measure"), [*told, *(replace(table, folded=True) for table in tables)]),
    ]
    key_measures = ("turns", *review.outcomes, "spirit_killed")
    key_shifts = [shift for shift in review.shifts[""] if shift.measure in key_measures]
    overall = exhibits.shifts_table(
        "differences", tables[0].title, exhibits.by_measure(key_shifts, review.deck)
    )
    return Page(
        _title(review),
        [
            judgement_sentence(whole),
            _moves(review),
            *([_largest_step(review)] if is_history else _cards_sentence(review)),
        ],
        sections,
        data=review.data() | {"verdict": told},
        chart=_history_chart(review, whole.most_moved, "history") if is_history else _chart(review),
        brief=[_history_table(review)] if is_history else ["", *told, *_card_tables(review), overall],
    )


def _title(review: Review) -> str:
    ends = review.comparison.before, review.comparison.after
    names = review.spec.names or [file_name(version.scenario.file.path) for version in ends]
    if names[0] != names[-1]:
        return _("Balloon Rouge: from {old} to {new}", old=names[0], new=names[-1])
    changes = [change_in_words(key, *pair, review.deck) for key, pair in review.settings.items()]
    changes += [
        _("{place}: {problem}", place=card.label, problem=card.change.in_words()) for card in review.cards
    ]
    if not 0 < len(changes) <= 2:
        return _("Balloon Rouge: a comparison")
    return _("Balloon Rouge: comparing with “{change}”", change=_("; ").join(changes))


def _scope_name(review: Review, scope: str) -> str:
    """A cell is known by its settings as they are typed."""
    pairs = dict(re.findall(r"([\w.]+)=(.*?)(?=, [\w.]+=|$)", scope))
    settings = {key: value for key, value in pairs.items() if key != "changed"}
    return settings_in_words(settings, review.deck) or scope or _("All games")


def _moves(review: Review) -> str:
    shifts, values = {shift.measure: shift for shift in review.shifts[""]}, {}
    if not math.isfinite(shifts["turns"].difference.high):
        return _("There are too few games to tell.")
    for measure in ("escape", "turns"):
        values[f"{measure}_before"] = figure(shifts[measure].before.value, unit_of(measure))
        values[f"{measure}_after"] = figure(shifts[measure].after.value, unit_of(measure))
        values[f"{measure}_change"] = with_interval(shifts[measure].difference, change_unit(measure))
    return _(
        "Escapes go from {escape_before} to {escape_after}, a change of {escape_change}, and the length from "
        "{turns_before} to {turns_after} turns, a change of {turns_change}.",
        **values,
    )


def _clear_shifts(review: Review) -> list[str]:
    """Those that do harm or good first; or else how large a change could have gone unseen."""

    def rank(told: tuple[str, Shift]) -> tuple[object, ...]:
        scope, shift = told
        return (
            bool(scope),
            shift.measure not in KEY_MEASURES,
            not shift.harm,
            shift.difference.half_width / abs(shift.difference.value),
        )

    clear = sorted(
        ((scope, s) for scope, own in review.shifts.items() for s in own if s.difference.side()), key=rank
    )
    lines = [
        shift_in_words(
            shift, measure_name(shift.measure, review.deck) + f" ({_scope_name(review, scope)})" * bool(scope)
        )
        for scope, shift in clear[:_MOST_TOLD]
    ]
    if lines:
        return [*lines, *([_("… and {n} more.", n=len(clear) - _MOST_TOLD)] if clear[_MOST_TOLD:] else [])]
    reach = {shift.measure: max(-shift.difference.low, shift.difference.high) for shift in review.shifts[""]}
    unseen = _(
        "No difference shows. One could still be there, of up to {rate} in how games end and {turns} "
        "turns in length.",
        rate=figure(max(reach[outcome] for outcome in review.outcomes), "pt"),
        turns=figure(reach["turns"], "2"),
    )
    return [unseen if math.isfinite(reach["turns"]) else _("There are too few games to tell.")]


def _chart(review: Review) -> Chart:
    whole, held = review.comparison, [(card.label, card.wins) for card in review.cards if card.wins]
    if not held or whole.judgement in (Judgement.BETTER, Judgement.WORSE):
        return exhibits.target_chart(
            "answer", whole.most_moved, {_("Before"): whole.before, _("After"): whole.after}
        )
    dots = [
        Dot(f"{label}, {when.lower()}", level, look)
        for label, wins in held[:_MOST_CHARTED]
        for when, level, look in ((_("Before"), wins.before, "today"), (_("After"), wins.after, ""))
    ]
    fair, note = held[0][1].fair_shares[1], _("The dashed line is the fair share.")
    return Dots("answer", _("Wins of the cards that changed"), _("Wins"), RATE, dots, fair, note)


def _cards_sentence(review: Review) -> list[str]:
    cards = review.cards
    names = [card.label for card in cards[:_MOST_NAMED]]
    names += [plural("{n} other", "{n} others", len(cards) - _MOST_NAMED)] if cards[_MOST_NAMED:] else []
    if len(cards) == 1:
        names = [_("{place}: {problem}", place=cards[0].label, problem=cards[0].change.in_words())]
    changed = plural(
        "{n} card changed ({cards})", "{n} cards changed ({cards})", len(cards), cards=listed(names)
    )
    if not (held := [(card.label, card.wins) for card in cards if card.wins and card.wins.after.known]):
        return [f"{changed}."] if cards else []
    label, wins = held[0]
    said = {"changed": changed, "card": label, "fair": figure(wins.fair_shares[1], RATE)}
    if not wins.before.known:
        after = with_interval(wins.after, RATE)
        return [
            _("{changed}: {card} wins {after} of its games, for a fair share of {fair}.", after=after, **said)
        ]
    said |= {"gain": with_interval(wins.difference, POINTS)}
    if not wins.difference.side():
        return [_("{changed}, with no clear change in wins: {gain} for {card}.", **said)]
    said |= {"before": figure(wins.before.value, RATE), "after": figure(wins.after.value, RATE)}
    return [
        _(
            "{changed}: the wins of {card} go from {before} to {after}, a change of {gain}, for a "
            "fair share of {fair}.",
            **said,
        )
    ]


def _card_tables(review: Review) -> list[DataTable]:
    measures, changes = ("escape", "turns"), [[card.label, card.change.in_words()] for card in review.cards]
    alone = [
        [
            card.label,
            *(
                Figure(card.alone.shift(measure, len(KEY_MEASURES)).difference, change_unit(measure))
                for measure in measures
            ),
            Figure(card.wins_alone.difference if card.wins_alone else UNKNOWN, POINTS),
            judgement_name(card.alone.judgement),
        ]
        for card in review.cards
        if card.alone
    ]
    columns = [_("Card"), *map(measure_name, measures), _("Its wins"), _("Verdict")]
    tables = [
        DataTable("changed-cards", _("Cards that changed"), [_("Card"), _("What changed")], changes),
        exhibits.shifts_table(
            "card-wins",
            _("Wins of the cards that changed"),
            {c.label: c.wins for c in review.cards if c.wins},
        ),
        DataTable("cards-alone", _("What each change does on its own"), columns, alone),
    ]
    return [table for table in tables if table.rows]


def _card_notes(review: Review) -> list[Block]:
    said = [
        [
            data["name"],
            *(" ".join(data[side]["understood"]) if data[side] else "–" for side in ("before", "after")),
        ]
        for card in review.cards
        if (data := card.change.as_data())["change"] != "changed" or "understood" in data["fields"]
    ]
    many = Note(_("With more than {most} changed cards, none is played on its own.", most=MOST_ALONE))
    rules = DataTable("card-rules", _("As they are played"), [_("Card"), _("Before"), _("After")], said)
    return [*([many] if len(review.cards) > MOST_ALONE else []), *([rules] if said else [])]


def _labels(review: Review) -> list[str]:
    """Dates if each version has its own, else the names of the files."""
    names = list(review.versions)
    dates = [format_date(date, "medium", current()) for date in map(date_in, names) if date]
    stems = [PurePath(name).stem for name in names]
    return next((labels for labels in (dates, stems) if len(set(labels)) == len(names)), names)


def _changed_in(step: Comparison) -> str:
    old, new = step.before.scenario, step.after.scenario
    names = [card_label(change.card) for change in card_changes(old.variant, new.variant)]
    names += [setting_name(key, new.file.deck) for key in changed_keys(old, new) if not is_about_a_card(key)]
    return f"{', '.join(names[: _MOST_NAMED + 1])}…" if names[_MOST_NAMED + 1 :] else listed(names)


def _largest_step(review: Review) -> str:
    if not (
        steps := [step for step in review.steps if step.judgement in (Judgement.BETTER, Judgement.WORSE)]
    ):
        return _("No single version clearly moves the game against the targets.")
    step = max(steps, key=lambda step: abs(step.closer.value))
    measure = step.most_moved.measure
    return _(
        "The largest step, {verdict}, is {version} ({changed}): “{what}” moves by {change}.",
        verdict=_("for the better") if step.judgement is Judgement.BETTER else _("for the worse"),
        version=_labels(review)[review.steps.index(step) + 1],
        changed=_changed_in(step) or "–",
        what=measure_name(measure, review.deck),
        change=with_interval(step.shift(measure).difference, change_unit(measure)),
    )


def _history_chart(review: Review, target: Target, name: str) -> Curves:
    points: dict[str, list[tuple[str, Estimate]]] = {}
    for label, version in zip(_labels(review), review.versions.values(), strict=True):
        for spirit in {case_of(case).spirit: case.spirits[0] for case in version.cases}.values():
            own = Version([case for case in version.cases if case.spirits[0].id == spirit.id], version.goal)
            points.setdefault(spirit.name, []).append((label, own.level(target.measure)))
    # The first curve sets the order of the axis.
    curves = [
        Curve(spirit, "", own) for spirit, own in sorted(points.items(), key=lambda line: -len(line[1]))
    ]
    band = exhibits.band_of(target, [estimate for own in points.values() for _label, estimate in own])
    what, unit = measure_name(target.measure, review.deck), unit_of(target.measure)
    title = _("{what}: how the game has moved", what=what)
    return Curves(
        name, title, _("Version"), what, unit, {"": curves}, band, exhibits.band_note(target), joined=True
    )


def _history_table(review: Review) -> DataTable:
    steps = [("", ""), *((judgement_name(step.judgement), _changed_in(step)) for step in review.steps)]
    rows = [
        [label, *(Figure(version.level(measure), unit_of(measure)) for measure in KEY_MEASURES), *step]
        for label, version, step in zip(_labels(review), review.versions.values(), steps, strict=True)
    ]
    columns = [_("Version"), *map(measure_name, KEY_MEASURES), _("Against the one before"), _("What changed")]
    return DataTable("versions", _("Version by version"), columns, rows)


def _history_section(review: Review) -> Section:
    charts = [_history_chart(review, target, f"history-{n}") for n, target in enumerate(review.goal, start=1)]
    rest = _("The sections below set the first version against the last.")
    return Section(_("Version by version"), [_history_table(review), *charts[:_MOST_CHARTED], rest])
