"""Rules, parameters and seeds, checked as the arena checks them."""

from collections.abc import Iterable, Mapping
from operator import index
from typing import Any, NamedTuple, NoReturn

from desc._native import MAX_POINTS, MAX_STEPS, default_rules

USUAL = default_rules()
AUTO = USUAL[-1]


class Rules(NamedTuple):
    """The points for a spam, a leftover, a step and a switch of heads, and the two other rules.

    The default max_steps, -1, is worked out from the grid.
    """

    spam_points: int = USUAL[0]
    leftover_points: int = USUAL[1]
    step_points: int = USUAL[2]
    switch_points: int = USUAL[3]
    follow_tail: bool = USUAL[4]
    max_steps: int = AUTO


# The same fields, as [rules] and replays name them.
RULE_KEYS = [field.removesuffix("_points") for field in Rules._fields]


class Param(NamedTuple):
    """A value of PARAMS. The parameter is an integer if all three numbers are."""

    default: float
    min: float
    max: float
    help: str = ""


class Params(dict[str, float]):
    """The value of each parameter, by its name. It cannot be changed."""

    __slots__ = ()

    def refuse(self, *_: object, **__: object) -> NoReturn:
        raise TypeError("params cannot be changed; dict(view.params) makes a copy that can")

    __setitem__ = __delitem__ = __ior__ = refuse  # type: ignore[assignment]
    clear = pop = popitem = setdefault = update = refuse  # type: ignore[assignment]

    def __reduce__(self) -> tuple[object, ...]:
        return Params, (dict(self),)


# A parameter's name, the four fields of its Param, and whether it is an integer.
Declared = tuple[str, float, float, float, str, bool]


def choices_for(typed: object, known: Iterable[str]) -> str:
    """The end of a message about an unknown name."""
    from difflib import get_close_matches

    names = list(known)
    near = get_close_matches(str(typed), names, 1)
    if near:
        return f"did you mean {near[0]!r}?"
    return f"the choices are {', '.join(names)}" if names else "there are none"


def whole_number(what: str, value: Any, least: int, most: int) -> int:
    try:
        number = int(value) if isinstance(value, str) or value == int(value) else index(value)
    except (TypeError, ValueError, OverflowError):
        raise ValueError(f"{what}: {value!r:.60} is not a whole number") from None
    if not least <= number <= most:
        raise ValueError(f"{what}: {number} is not between {least} and {most}")
    return number


def read_seed(seed: object) -> int:
    return whole_number("seed", seed, 0, 2**64 - 1)


def read_rule(key: str, value: object) -> int:
    word = str(value).lower()
    if key == "follow_tail":
        words = ["no", "yes", "false", "true", "off", "on", "0", "1"]
        if word not in words:
            raise ValueError(f"follow_tail: {value!r:.60} is neither True nor False")
        return words.index(word) % 2 == 1
    if key == "max_steps":
        return AUTO if word == "auto" else whole_number(key, value, AUTO, MAX_STEPS)
    points = whole_number(key, value, -MAX_POINTS, MAX_POINTS)
    if key == "spam" and points < 0:
        raise ValueError(f"spam: {points} is negative, but a spam's points are 0 or more")
    if key != "spam" and points > 0:
        raise ValueError(f"{key}: {points} is positive, but a penalty is added to the score, so it "
                         f"takes a minus sign: {-points}")
    return points


def read_rules(given: object) -> tuple[Rules, str]:
    """Takes Rules, or a mapping with their fields or the keys of [rules]. Also returns on_fault."""
    if isinstance(given, Rules):
        given = given._asdict()
    if not isinstance(given, Mapping):
        raise TypeError(f'rules are desc.Rules or a dict, as in {{"step": -1}}, not {given!r:.60}')
    values: dict[str, Any] = dict(zip(RULE_KEYS, Rules()))
    on_fault = "forfeit"
    for typed, value in given.items():
        key = str(typed).lower().removesuffix("_points")
        if key in values:
            values[key] = read_rule(key, value)
        elif key != "on_fault":
            raise ValueError(f"there is no rule {typed!r}; {choices_for(key, RULE_KEYS)}")
        elif (on_fault := str(value).lower()) not in ("forfeit", "keep"):
            raise ValueError(f"on_fault: {value!r:.60} is neither 'forfeit' nor 'keep'")
    return Rules(*values.values()), on_fault


def declare(params: object) -> list[Declared]:
    """Checks a strategy's PARAMS."""
    example = 'write PARAMS = {"depth": desc.Param(3, 1, 9)}, with the default, min and max'
    if not isinstance(params, dict):
        raise ValueError(f"PARAMS is not a dict; {example}")
    for name, param in params.items():
        if not (isinstance(name, str) and isinstance(param, Param) and isinstance(param.help, str)
                and all(isinstance(number, (int, float)) for number in param[:3])
                and param.min <= param.default <= param.max):
            raise ValueError(f"PARAMS[{name!r}] is {param!r:.80}; {example}")
    return [(name, param.default, param.min, param.max, param.help,
             all(isinstance(number, int) for number in param[:3]))
            for name, param in params.items()]


def settle_params(declared: list[Declared], given: Mapping[str, Any]) -> Params:
    """The given values, and the defaults of the rest."""
    values: dict[str, float] = {}
    for name, default, least, most, _, is_integer in declared:
        value = given.get(name, default)
        if is_integer:
            values[name] = whole_number(name, value, int(least), int(most))
        elif isinstance(value, str) or not least <= float(value) <= most:
            raise ValueError(f"{name}: {value!r:.60} is not a number between {least} and {most}")
        else:
            values[name] = float(value)
    for name in given:
        if name not in values:
            raise ValueError(f"the strategy has no parameter {name!r}; {choices_for(name, values)}")
    return Params(values)
