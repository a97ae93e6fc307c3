"""Descriptions of what can be filled in. Forms, scene checks and importers are all built from these."""

import math
from collections.abc import Iterable, Mapping
from dataclasses import dataclass
from typing import Literal, NamedTuple

from gloaming.rules import limits
from gloaming.rules.values import Refused, Value, Values, fold
from gloaming.rules.wording import listing, title

FieldType = Literal[
    "flag", "number", "length", "duration", "text", "choice", "names", "entry", "character", "characters"
]
"""`duration` is seconds; `entry` names gear or a catalog entry; `character` and `characters` hold ids."""


class Choice(NamedTuple):
    key: str
    label: str
    alias: str = ""


@dataclass(frozen=True)
class Field:
    key: str
    label: str
    type: FieldType = "flag"
    default: Value | None = None
    """None leaves it unset, which reads as off, 0 or empty unless the hint says otherwise."""
    low: float = 0
    high: float = limits.RATING
    choices: tuple[Choice, ...] = ()
    """An `entry` may have one, to say what leaving it unset means."""
    kinds: tuple[str, ...] = ()
    """The kinds of item that an `entry` may name."""
    hint: str = ""
    required: bool = False
    per_target: bool = False
    main: bool = False
    """Always on show: at the head of the dialog, or as a catalog's column."""
    main_when: str = ""
    """The circumstance in which it is on show, if it is not always."""
    when: str = ""
    """Offered only in this circumstance; see `Verb.circumstances`. `never` leaves it to scenes."""
    unseen: bool = False
    """Set by whatever opens the dialog, which keeps it but has no control for it."""
    carried: bool = False
    """Its list has only what the actor carries."""
    from_merits: bool = False
    """Its text is the name of one of the actor's merits."""
    extras_first: bool = False
    """Its list of characters starts with the extras."""
    spends: str = ""
    """The key of the reserve that it draws on."""
    stays: Literal["never", "for_repeat", "with_weapon", "with_target"] = "for_repeat"
    """Whether an attack's value is kept for the next one. What spends a point never is."""
    remembered: bool = False
    """A choice that the window starts from next time."""
    maneuver: bool = False
    """An attack's flag that is also listed by name among the actions."""
    needs_weapon: bool = False
    """It is not passed on to a fellow attacker who has another weapon."""

    def check(self, value: object) -> Value:
        """The value in its stored form."""
        match self.type, value:
            case "flag", bool(on):
                return on
            case (("number" | "duration" | "length"), (int(number) | float(number))) if not isinstance(value, bool):
                return self._check_number(number)
            case "choice", str() | int():
                return self._check_choice(str(value))
            case (("text" | "entry" | "character"), str(text)):
                if len(text) > limits.TEXT:
                    raise Refused(f"{self.label} is longer than {limits.TEXT:,} characters.")
                return text
            case (("names" | "characters"), (list(names) | tuple(names))) if all(isinstance(n, str) for n in names):
                return tuple(dict.fromkeys(names))
        raise Refused(f"{self.label} must be {_EXPECTED[self.type]}, not “{value}”.")

    def _check_number(self, number: float) -> float:
        if not self.low <= number <= self.high:
            raise Refused(f"{self.label} must be from {self.low:,.10g} to {self.high:,.10g}, not {number}.")
        if number == math.floor(number):
            return int(number)
        if self.type != "length":
            raise Refused(f"{self.label} must be a whole number, not {number}.")
        return number

    def _check_choice(self, text: str) -> str:
        for choice in self.choices:
            if choice.key == text:
                return text
        wanted = fold(text)
        for choice in self.choices:
            if wanted in (fold(choice.key), fold(choice.label), choice.alias or None):
                return choice.key
        offered = listing((choice.label for choice in self.choices), "or")
        raise Refused(f"{self.label} must be {offered}, not “{text}”.")

    def label_of(self, key: str) -> str:
        return next((choice.label for choice in self.choices if choice.key == key), key)


_EXPECTED = {
    "flag": "true or false",
    "number": "a whole number",
    "length": "a number",
    "duration": "a number of seconds",
    "text": "text",
    "choice": "one of its choices",
    "names": "a list of names",
    "entry": "a name",
    "character": "a name",
    "characters": "a list of names",
}


def choices(keys: Iterable[str], none: str = "") -> tuple[Choice, ...]:
    """Choices labelled after their keys, led by an empty one if `none` gives it a label."""
    named = tuple(Choice(key, title(key)) for key in keys)
    return (Choice("", none, "none"), *named) if none else named


def checked(fields: Iterable[Field], values: Mapping[str, object], owner: str, *, fill: bool = True) -> Values:
    """The values in their stored form, with defaults filled in."""
    known = {field.key: field for field in fields}
    for key in values:
        if key not in known:
            raise Refused(f"{owner} has no “{key}”.")
    defaults = {key: field.default for key, field in known.items() if fill and field.default is not None}
    return defaults | {key: known[key].check(value) for key, value in values.items()}


def checked_name(name: str) -> str:
    name = " ".join(name.split())
    if not name:
        raise Refused("A name cannot be empty.")
    if len(name) > limits.NAME:
        raise Refused(f"A name can have {limits.NAME} characters at most.")
    return name
