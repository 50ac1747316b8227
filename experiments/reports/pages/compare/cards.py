"""The cards and settings that changed, and what each change did."""

from experiments.language import _, plural
from experiments.language.names import change_in_words
from experiments.language.wording import POINTS, RATE, card_label, change_unit, figure, listed, metric_name
from experiments.reports.model import Block, DataTable, Dot, Dots, Figure, Note, Section
from experiments.stats.intervals import with_interval
from experiments.studies.compare import MOST_ALONE
from experiments.studies.judging import verdict_name
from experiments.studies.review import CardReview, Review

_MOST_NAMED = 3
_MOST_CHARTED = 6


def in_words(card: CardReview) -> str:
    return _("{place}: {problem}", place=card_label(card.change.card), problem=card.change.in_words())


def with_wins(review: Review) -> list[CardReview]:
    """The changed cards that a seat holds, those whose wins moved most first."""

    def moved(card: CardReview) -> float:
        return abs(card.gain.value) if card.gain.known else card.after.unfairness * card.after.fair_share

    held = [card for card in review.cards if card.before.rate.known or card.after.rate.known]
    return sorted(held, key=lambda card: (not card.gain.side(), -moved(card)))


def _weight(card: CardReview) -> float:
    """How far its change clearly moves the game against the targets, or the card's own wins."""
    closer = card.alone.judgement.closer if card.alone else card.gain
    return max((abs(moved.value) for moved in (closer, card.gain) if moved.side()), default=0)


def sentence(review: Review) -> list[str]:
    if not review.cards:
        return []
    held = with_wins(review)
    ranked = sorted(review.cards, key=lambda card: (-_weight(card), card not in held))
    names = [card_label(card.change.card) for card in ranked[:_MOST_NAMED]]
    if len(ranked) == 1:
        names = [in_words(ranked[0])]
    if len(ranked) > _MOST_NAMED:
        names.append(plural("{n} other", "{n} others", len(ranked) - _MOST_NAMED))
    changed = plural(
        "{n} card changed ({cards})", "{n} cards changed ({cards})", len(ranked), cards=listed(names)
    )
    if not held or not held[0].after.rate.known:
        return [f"{changed}."]
    first = held[0]
    values = {
        "changed": changed,
        "card": card_label(first.change.card),
        "before": figure(first.before.rate.value, RATE),
        "fair": figure(first.after.fair_share, RATE),
    }
    if first.gain.known and abs(first.after.fair_share - first.before.fair_share) > 0.005:
        values["fair"] = _(
            "{before}, then {after}", before=figure(first.before.fair_share, RATE), after=values["fair"]
        )
    if not first.gain.known:
        after = with_interval(first.after.rate, RATE)
        return [
            _(
                "{changed}: {card} wins {after} of its games, for a fair share of {fair}.",
                after=after,
                **values,
            )
        ]
    values |= {"after": figure(first.after.rate.value, RATE), "gain": with_interval(first.gain, POINTS)}
    if not first.gain.side():
        return [_("{changed}, with no clear change in wins: {gain} for {card}.", **values)]
    return [
        _(
            "{changed}: the wins of {card} go from {before} to {after}, a change of {gain}, for a fair share "
            "of {fair}.",
            **values,
        )
    ]


def wins_chart(review: Review) -> Dots:
    dots = [
        Dot(f"{card_label(card.change.card)}, {when.lower()}", wins.rate, look)
        for card in with_wins(review)[:_MOST_CHARTED]
        for when, wins, look in ((_("Before"), card.before, "today"), (_("After"), card.after, ""))
    ]
    fair, note = review.cards[0].after.fair_share, _("The dashed line is the fair share.")
    return Dots("answer", _("Wins of the cards that changed"), _("Wins"), RATE, dots, fair, note)


def tables(review: Review) -> list[DataTable]:
    wins = [
        [
            card_label(card.change.card),
            Figure(card.before.rate, RATE),
            Figure(card.after.rate, RATE),
            Figure(card.gain, POINTS),
        ]
        for card in with_wins(review)
    ]
    metrics = ("escape", "turns")
    alone = [
        [
            card_label(card.change.card),
            *(Figure(card.alone.differences[metric], change_unit(metric)) for metric in metrics),
            Figure(card.gain_alone, POINTS),
            verdict_name(card.alone.judgement.verdict),
        ]
        for card in review.cards
        if card.alone
    ]
    changes = [[card_label(card.change.card), card.change.in_words()] for card in review.cards]
    card = _("Card")
    found = [
        DataTable("changed-cards", _("Cards that changed"), [card, _("What changed")], changes),
        DataTable(
            "card-wins",
            _("Wins of the cards that changed"),
            [card, _("Before"), _("After"), _("Change")],
            wins,
        ),
        DataTable(
            "cards-alone",
            _("What each change does on its own"),
            [card, *map(metric_name, metrics), _("Its wins"), _("Verdict")],
            alone,
        ),
    ]
    return [table for table in found if table.rows]


def sections(review: Review) -> list[Section]:
    deck = review.after.scenario.file.deck
    blocks: list[Block] = [f"{change_in_words(key, *pair, deck)}." for key, pair in review.settings.items()]
    blocks += tables(review)
    if with_wins(review):
        blocks.append(
            Note(
                _(
                    "Wins are those of the seats that had the Personnage, or began on the Lieu, with all the "
                    "changes made together. Nobody holds the other cards, so they have no wins."
                )
            )
        )
    if len(review.cards) > MOST_ALONE:
        blocks.append(
            Note(_("With more than {most} changed cards, none is played on its own.", most=MOST_ALONE))
        )
    said = [
        [
            data["name"],
            *(" ".join(data[side]["understood"]) if data[side] else "–" for side in ("before", "after")),
        ]
        for card in review.cards
        if (data := card.change.as_data())["change"] != "changed" or "understood" in data["fields"]
    ]
    if said:
        blocks.append(
            DataTable("card-rules", _("As they are played"), [_("Card"), _("Before"), _("After")], said)
        )
    return [Section(_("What changed"), blocks)] if blocks else []
