"""The options that all playing commands share. Values stay text here, and are checked where they are used."""

import functools
import inspect
from collections.abc import Callable
from dataclasses import dataclass, fields, replace
from typing import TYPE_CHECKING, Annotated, Any

import typer

from experiments.cli.arguments import needed
from experiments.cli.terminal import announce_compiling
from experiments.language import _
from experiments.language.typed import KEYS
from sim.problems import InputError, Option, given_twice

if TYPE_CHECKING:
    from experiments.studies.request import Request


def option(name: str, metavar: str, text: str) -> Any:
    return typer.Option(name, metavar=metavar, help=text, show_default=False)


def flag(name: str, text: str) -> Any:
    return typer.Option(name, help=text, show_default=False)


def argument(metavar: str, text: str) -> Any:
    return typer.Argument(metavar=metavar, help=text, show_default=False)


def pairs(given: list[str] | None, name: str) -> dict[str, str]:
    from experiments.scenario import split_pairs

    return split_pairs(given or [], Option(name))


_ALSO_SETTINGS = ("players", "spirit", "seed", "deck", "bots")
Text = str | None
Texts = list[str] | None
Language = Annotated[Text, option("--lang", "fr|en", _("Language. Default: the system's, else English."))]
AsJson = Annotated[bool, flag("--json", _("Print one JSON object, with English keys."))]
DeckOption = Annotated[Text, option("--deck", "FILE", _("Your cards: xlsx, xls, ods, CSV, TSV or a folder."))]


@dataclass(frozen=True)
class Shared:
    players: Annotated[
        Text, option("--players", "N", _("3 to 8. Default: 5; for compare, audit and tune, all of them."))
    ] = None
    spirit: Annotated[
        Text, option("--spirit", "NAME", _("The Esprit. Default: random; for audit and tune, each in turn."))
    ] = None
    deck: DeckOption = None
    settings: Annotated[
        Texts,
        option("--set", "KEY=VALUE", _("A setting, such as spirit_hp=12. `balloon settings` lists them.")),
    ] = None
    keep_size: Annotated[
        bool, flag("--keep-size", _("When a count changes, take the difference from the other cards."))
    ] = False
    bots: Annotated[Text, option("--bots", "A,B", _("Bots, or FILE.py:NAME for yours. Default: mixed."))] = (
        None
    )
    games: Annotated[Text, option("--games", "N", _("Games for each cell."))] = None
    precision: Annotated[
        Text, option("--precision", "P", _("Play until each ending is known to within this: 0.01 or 1%."))
    ] = None
    hours: Annotated[Text, option("--hours", "H", _("Play for this long."))] = None
    seed: Annotated[Text, option("--seed", "N", _("The same seed plays the same games. Default: 0."))] = None
    workers: Annotated[Text, option("--workers", "N", _("Cores to use. Default: all."))] = None
    scheduler: Annotated[Text, option("--scheduler", "ADDRESS", _("Play on a Dask cluster."))] = None
    out: Annotated[
        Text, option("--out", "DIR", _("Folder for the results and the report. The same command resumes it."))
    ] = None
    lang: Language = None
    as_json: AsJson = False

    def request(self, needs_folder: bool = False) -> "Request":
        from experiments.studies.request import Request

        if needs_folder and not self.out:
            raise InputError(needed("--out"))
        settings = pairs(self.settings, "settings")
        for key, value in settings.items():
            if (name := KEYS.find(key, _ALSO_SETTINGS)) and getattr(self, name) not in (None, value):
                raise InputError(given_twice(key))
        shared = {name: value for name, value in vars(self).items() if name not in ("lang", "as_json")}
        return replace(Request(**shared), settings=settings)


def playing(command: Callable[..., int | None]) -> Callable[..., int | None]:
    """Gives a command whose first argument is a Shared all of its fields as options."""
    own = list(inspect.signature(command).parameters.values())[1:]
    shared = list(inspect.signature(Shared).parameters.values())

    @functools.wraps(command)
    def run(**given: Any) -> int | None:
        announce_compiling()
        return command(Shared(**{field.name: given.pop(field.name) for field in fields(Shared)}), **given)

    parameters = [p.replace(kind=inspect.Parameter.KEYWORD_ONLY) for p in own + shared]
    run.__signature__ = inspect.Signature(parameters)  # type: ignore[attr-defined]
    run.__annotations__ = {p.name: p.annotation for p in parameters}
    return run
