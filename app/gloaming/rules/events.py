"""What the log is made of."""

from dataclasses import dataclass
from typing import Literal, NamedTuple

from gloaming.rules.action import Modifier
from gloaming.rules.dice import Die, Throw
from gloaming.rules.wording import signed

EventKind = Literal["action", "harm", "recovery", "condition", "round", "time", "fight", "outcome", "note", "setup"]
"""`fight` opens an encounter and `outcome` closes it; `setup` is bookkeeping, such as an edited sheet."""
OVERRULED = "result set by hand"
"""A remark that players are not shown. Saved logs hold these very words."""


@dataclass(frozen=True)
class Detail:
    """A line of the arithmetic under an event, or the state that it left someone in."""

    text: str
    public: str = ""
    """As much of it as players may see."""
    state_of: str = ""
    """The character's id, on a line of state."""


@dataclass(frozen=True)
class Event:
    """One line of the story: `text: figures. result (remarks)`. All of it is plain text."""

    kind: EventKind
    text: str
    figures: str = ""
    """The dice in brief. They can give away a foe's statistics, so players never see them."""
    result: str = ""
    remarks: tuple[str, ...] = ()
    who: tuple[str, ...] = ()
    names: tuple[str, ...] = ()
    """The names that `who` had then."""
    details: tuple[Detail, ...] = ()
    time: int = 0
    private: bool = False
    """For the Storyteller alone: a secret roll, a private note, a hidden combatant or preparation."""

    def sentence(self, *, figures: bool = True) -> str:
        text = f"{self.text}: {self.figures}" if figures and self.figures else self.text
        if self.kind not in ("note", "round") and not text.endswith((".", "…", ":")):
            text += "."
        if self.result:
            text += f" {self.result}."
        return f"{text} ({'; '.join(self.remarks)})" if self.remarks else text

    def death(self) -> str:
        """The words that tell of a death, if any do: all of the text, or the end of the result."""
        for name in self.names if self.kind != "note" else ():
            if self.text == f"{name} dies":
                return self.text
            if f". {self.result}".endswith(f". {name} is dead"):
                return f"{name} is dead"
        return ""

    def relief(self) -> str:
        """The good news that ends a harmful result, if any does."""
        last = self.result.rpartition(f". {self.names[-1]} is ")[2] if self.kind == "harm" and self.names else ""
        good = last != self.result and (last.endswith(" again") or last.startswith("no longer "))
        return f"{self.names[-1]} is {last}" if good else ""


class Tally(NamedTuple):
    """A number with its reasons: a pool, a threshold or an amount of damage."""

    key: str
    who: str
    name: str
    against: str
    unit: str
    """What its total is called, such as `Dice` or `Hits needed`."""
    lines: tuple[Modifier, ...]
    off: frozenset[str]
    total: int
    title: str

    def arithmetic(self) -> str:
        lines = (f"{label} {signed(n)}{' (switched off)' if label in self.off else ''}" for label, n in self.lines)
        return f"{', '.join(lines) or 'nothing'} = {signed(self.total).lstrip('+')}"


def tell_throw(die: Die, throw: Throw) -> str:
    result = die.tell(throw.hits) + (" on a chance die" if die.is_chance(throw.roll) else "")
    if throw.roll.fixed is not None:
        return f"{result}, with no roll"
    again = die.rerolled(throw.roll, throw.faces)
    both = (throw.faces[: len(throw.faces) - len(again)], again)
    faces = ", rerolling the misses: ".join(" ".join(str(face) for face, _ in each) for each in both if each)
    return f"{result} [{faces}]" if faces else result
