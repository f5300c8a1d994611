"""The options that scripts for Stockfish set, as Inlay's own."""

from __future__ import annotations

from collections.abc import Mapping
from dataclasses import replace

from ._errors import log
from ._options import Kind, Option, Value, find, list_options, spell

_FULL_SKILL = 20
_HIGHEST_STOCKFISH_ELO = 3190
_MOST = 2**31 - 1


def _option(name: str, kind: Kind, default: Value, *bounds: int) -> Option:
    least, most = bounds or (None, None)
    return Option(
        name=name, kind=kind, default=default, min=least, max=most, choices=(), description=""
    )


_TRANSLATED = (
    _option("Skill Level", "spin", _FULL_SKILL, 0, _FULL_SKILL),
    _option("Use NNUE", "check", True),
)
_HARMLESS = (
    _option("UCI_AnalyseMode", "check", False),
    _option("UCI_Opponent", "text", ""),
    _option("NumaPolicy", "text", "auto"),
    _option("SyzygyProbeDepth", "spin", 1, 1, 100),
)
_WITHOUT_EFFECT = (
    _option("Debug Log File", "text", ""),
    _option("EvalFileSmall", "text", ""),
    _option("Syzygy50MoveRule", "check", True),
    _option("Contempt", "spin", 0, -100, 100),
    _option("Analysis Contempt", "text", "Off"),
    _option("Minimum Thinking Time", "spin", 0, 0, _MOST),
    _option("Slow Mover", "spin", 100, 10, _MOST),
    _option("nodestime", "spin", 0, 0, _MOST),
)
_FOREIGN = {option.name for option in _TRANSLATED + _HARMLESS + _WITHOUT_EFFECT}


def offered() -> list[Option]:
    """Inlay's options, and those of Stockfish."""
    own = (
        replace(option, max=_HIGHEST_STOCKFISH_ELO) if option.name == "UCI_Elo" else option
        for option in list_options()
    )
    return [*own, *_TRANSLATED, *_HARMLESS, *_WITHOUT_EFFECT]


def warn_of_those_without_effect(values: Mapping[str, Value]) -> None:
    for option in _WITHOUT_EFFECT:
        if values.get(option.name, option.default) != option.default:
            log(f"the option {option.name} is Stockfish's, and has no effect on Inlay")


def translate(values: Mapping[str, Value]) -> dict[str, str]:
    """The settings that the library takes, from a value for each option that is offered."""
    own = {name: value for name, value in values.items() if name not in _FOREIGN}
    elo, skill = find("UCI_Elo"), int(values["Skill Level"] or 0)
    least, most = elo.min or 0, elo.max or 0
    own["UCI_Elo"] = min(most, int(values["UCI_Elo"] or 0))
    # As in Stockfish, a rating goes before a skill level.
    if skill < _FULL_SKILL and not values["UCI_LimitStrength"]:
        own |= {"UCI_LimitStrength": True, "UCI_Elo": least + (most - least) * skill // _FULL_SKILL}
    if not values["Use NNUE"]:
        own["Evaluation"] = "Classic"
    return spell(own)
