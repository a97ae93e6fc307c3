"""What a game must say about its wound track."""

from __future__ import annotations

from abc import ABC, abstractmethod
from typing import TYPE_CHECKING, Literal, NamedTuple

from gloaming.rules import conditions
from gloaming.rules.action import Modifier
from gloaming.rules.character import Character, Wounds
from gloaming.rules.items import WOUNDS
from gloaming.rules.wording import listing

if TYPE_CHECKING:
    from gloaming.rules.play import Play
    from gloaming.rules.ruleset import Ruleset

Status = Literal["ok", "unconscious", "incapacitated", "dying", "dead"]


class Box(NamedTuple):
    """The strokes in one box."""

    slash: bool = False
    backslash: bool = False
    bar: bool = False
    due: bool = False
    """Poison will mark it."""


class Track(ABC):
    names: tuple[str, str, str]
    """The game's names for the three wound types."""
    unit: str
    """What an amount of damage is counted in."""

    heals = "heals"
    """After the name of a type of wound, on the sheet."""
    mends_by: int
    """The boxes that one healing period takes off."""

    def __init__(self, rules: Ruleset) -> None:
        self.rules = rules

    @abstractmethod
    def length(self, character: Character) -> int: ...

    @abstractmethod
    def strokes(self, wounds: Wounds) -> Wounds:
        """How many boxes, from the left, hold each stroke."""

    @abstractmethod
    def cycled(self, character: Character, box: int) -> Wounds:
        """The wounds after a click on a box, which moves it on to the next mark."""

    @abstractmethod
    def holds(self, character: Character, wounds: Wounds) -> bool: ...

    @abstractmethod
    def penalty(self, character: Character) -> int: ...

    @abstractmethod
    def explain_penalty(self, character: Character) -> str: ...

    @abstractmethod
    def incapacitated(self, character: Character) -> bool: ...

    @abstractmethod
    def worth(self, amount: int) -> int:
        """The boxes that an amount of damage marks."""

    @abstractmethod
    def grade(self, amount: int) -> str:
        """A short name for an amount of damage. The odds have one bar for each name."""

    @abstractmethod
    def tell(self, amount: int, wound: str) -> str: ...

    @abstractmethod
    def summary(self, wounds: Wounds) -> str: ...

    @abstractmethod
    def wounded(self, character: Character, amount: int, wound: str, now: int) -> Character: ...

    @abstractmethod
    def marked(self, character: Character, boxes: int, wound: str, now: int) -> Character:
        """After a wound that is given in boxes."""

    @abstractmethod
    def healed(self, wounds: Wounds, boxes: int, wound: int | None) -> Wounds:
        """Without some boxes of one type, or of any."""

    @abstractmethod
    def set_by_hand(self, character: Character, wounds: Wounds, now: int) -> Character: ...

    @abstractmethod
    def settle(self, play: Play, who: str) -> None:
        """Bring death, Dying and the like into line with the track."""

    @abstractmethod
    def run_out(self, play: Play, who: str) -> None:
        """The Dying timer has run out."""

    @abstractmethod
    def period(self, character: Character, wound: int) -> int:
        """Seconds to the next healing of a wound type."""

    @abstractmethod
    def mends(self, character: Character, resting: bool) -> bool: ...

    @abstractmethod
    def mend(self, play: Play, who: str, wound: int) -> None:
        """A healing period has passed."""

    def time_to_live(self, character: Character, now: int) -> int:
        """Of someone who is dying, and gets no help."""
        return (character.dying_until or now) - now

    @abstractmethod
    def dying_outlook(self, character: Character, now: int) -> str: ...

    def mended(self, before: Wounds, after: Wounds) -> str:
        """What has gone from the track."""
        return listing(
            f"{old - new} {name}" for old, new, name in zip(before, after, self.names, strict=True) if old > new
        )

    def frailty(self, character: Character) -> list[Modifier]:
        """What this victim adds to the damage of any wound."""
        return []

    def poisoned(self, character: Character, boxes: int, wound: str, now: int, before: Wounds) -> Character:
        """After some of the boxes of a poison that found the track as `before`."""
        return self.marked(character, boxes, wound, now)

    def poison_ended(self, character: Character, amount: int, now: int, before: Wounds) -> Character:
        """After whatever a poison's whole damage does beyond its boxes."""
        return character

    def overflow(self, before: Character, after: Character, wound: str) -> str:
        """What follows a wound's boxes in the log, where a full track has made them worse."""
        worse = [at for at in range(WOUNDS.index(wound) + 1, 3) if after.wounds[at] > before.wounds[at]]
        return f", overflowing into {self.names[worse[-1]]}" if worse else ""

    def toll(self, before: Character, after: Character) -> str:
        """What a wound has cost that the boxes do not show."""
        return ""

    def mortality(self, character: Character) -> str:
        """How near further wounds have brought someone on a full track to death."""
        return ""

    def saturated(self, amount: int) -> bool:
        """Whether more damage than this could do no more."""
        return False

    def name(self, wound: str) -> str:
        return self.names[WOUNDS.index(wound)]

    def status(self, character: Character) -> Status:
        if character.dead:
            return "dead"
        if character.dying_until is not None:
            return "dying"
        if self.incapacitated(character):
            return "incapacitated"
        if character.conditions and conditions.first(character, "unconscious"):
            return "unconscious"
        return "ok"

    def down(self, character: Character) -> bool:
        """Out of the fight."""
        if character.dead or character.dying_until is not None or self.incapacitated(character):
            return True
        return bool(character.conditions and conditions.first(character, "unconscious"))

    def boxes(self, character: Character) -> list[Box]:
        slashes, backslashes, bars = strokes = self.strokes(character.wounds)
        due = max(strokes) + sum(self.rules.courses[c.kind].boxes_due(self.rules, c) for c in character.courses)
        return [
            Box(i < slashes, i < backslashes, i < bars, max(strokes) <= i < due) for i in range(self.length(character))
        ]

    def word(self, character: Character) -> str:
        """All that players are told of a foe's health."""
        if (status := self.status(character)) != "ok":
            return status
        marked = max(self.strokes(character.wounds))
        return "unhurt" if not marked else "hurt" if marked * 2 <= self.length(character) else "badly hurt"
