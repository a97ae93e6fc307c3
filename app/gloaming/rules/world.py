"""The whole state of a campaign, and changes to it."""

from __future__ import annotations

from collections.abc import Iterable, Mapping
from dataclasses import dataclass, field
from datetime import datetime, timedelta
from typing import TYPE_CHECKING, Any, Literal

from gloaming.rules.character import Character
from gloaming.rules.encounter import Encounter
from gloaming.rules.items import Item
from gloaming.rules.mileage import Mileage
from gloaming.rules.undone import UndoneRounds
from gloaming.rules.values import Values, fold

if TYPE_CHECKING:
    from gloaming.rules.ruleset import Ruleset


@dataclass(frozen=True)
class Chronicle:
    """The campaign's name, clock and settings."""

    name: str
    ruleset: str
    now: int = 0
    """Game time, in seconds from `epoch`."""
    epoch: str = "2004-08-20T21:00:00"
    encounter: str = ""
    """The one open on the Table."""
    session: str = ""
    house_rules: Values = field(default_factory=dict)
    serial: int = 0
    """The last id given out."""

    def date(self, time: int) -> datetime:
        return datetime.fromisoformat(self.epoch) + timedelta(seconds=time)


@dataclass(frozen=True)
class Session:
    id: str
    name: str
    played: str
    """The real date, as ISO 8601."""
    began: int = 0
    """Game time."""
    amended: dict[int, tuple[str, bool]] = field(default_factory=dict)
    """Notes changed since they were logged, by line: the text, empty if deleted, and whether it is private."""


Entity = Chronicle | Character | Encounter | Item | Session
EntityKind = Literal["chronicle", "character", "encounter", "homebrew", "session"]
Key = tuple[EntityKind, str]
Changes = dict[Key, Entity | None]
"""What each entity becomes. None deletes it."""

CHRONICLE: Key = ("chronicle", "")
ENTITY_TYPES: dict[EntityKind, type[Entity]] = {
    "chronicle": Chronicle,
    "character": Character,
    "encounter": Encounter,
    "homebrew": Item,
    "session": Session,
}


class World:
    """Rules only read it; whoever owns it applies the changes that they return."""

    def __init__(self, ruleset: Ruleset, chronicle: Chronicle) -> None:
        self.ruleset = ruleset.with_house_rules(chronicle.house_rules)
        self.chronicle = chronicle
        self.characters: dict[str, Character] = {}
        self.encounters: dict[str, Encounter] = {}
        self.homebrew: dict[str, Item] = {}
        self.sessions: dict[str, Session] = {}
        self.dues: dict[str, int] = {}
        """When each character next needs the clock, so that a round never walks the whole cast."""
        self.mileage = Mileage()
        """Not saved. Whoever keeps the log keeps this up."""
        self.undone = UndoneRounds()
        """Not saved. Whoever undoes keeps this up."""
        self._tables: dict[EntityKind, dict[str, Any]] = {
            "character": self.characters,
            "encounter": self.encounters,
            "homebrew": self.homebrew,
            "session": self.sessions,
        }

    @property
    def now(self) -> int:
        return self.chronicle.now

    @property
    def encounter(self) -> Encounter | None:
        return self.encounters.get(self.chronicle.encounter)

    def get(self, key: Key) -> Entity | None:
        return self.chronicle if key == CHRONICLE else self._tables[key[0]].get(key[1])

    def entities(self) -> Changes:
        """Everything, as the changes that would build it."""
        tables = self._tables.items()
        return {CHRONICLE: self.chronicle} | {(kind, id): e for kind, table in tables for id, e in table.items()}

    def apply(self, changes: Mapping[Key, Entity | None]) -> None:
        for (kind, id), entity in changes.items():
            if isinstance(entity, Chronicle):
                if entity.house_rules != self.chronicle.house_rules:
                    self.ruleset = self.ruleset.with_house_rules(entity.house_rules)
                self.chronicle = entity
            elif entity is None:
                self._tables[kind].pop(id, None)
            else:
                self._tables[kind][id] = entity
            if kind == "character":
                due = next_due(entity) if isinstance(entity, Character) else None
                if due is None:
                    self.dues.pop(id, None)
                else:
                    self.dues[id] = due

    def catalog(self, kinds: Iterable[str] | None = None) -> list[Item]:
        """The game's entries, then the table's own."""
        wanted = set(self.ruleset.kinds if kinds is None else kinds)
        return [item for item in (*self.ruleset.catalog.values(), *self.homebrew.values()) if item.kind in wanted]

    def entry(self, id: str) -> Item | None:
        return self.homebrew.get(id) or self.ruleset.catalog.get(id)

    def find(self, name: str, kinds: Iterable[str]) -> Item | None:
        """The entry of that name. The table's own wins over the game's."""
        wanted, kinds = fold(name), tuple(kinds)
        for item in self.homebrew.values():
            if item.kind in kinds and fold(item.name) == wanted:
                return item
        return self.ruleset.find(wanted, kinds)


def next_due(character: Character) -> int | None:
    """When the clock next has something to do for this character."""
    if character.dead or character.role == "template":
        return None
    times = [course.due for course in character.courses]
    for lost in character.lost:
        times.append(lost.due)
    for condition in character.conditions:
        if condition.until is not None:
            # One that ends at a point in its last round is overdue as soon as that round is.
            times.append(condition.until + (condition.point is not None))
    if character.mending.due is not None:
        times.append(character.mending.due)
    if character.dying_until is not None:
        times.append(character.dying_until)
    return min(times) if times else None
