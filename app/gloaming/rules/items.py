"""Catalog entries, and the copies of them that characters carry."""

from collections.abc import Callable
from dataclasses import KW_ONLY, dataclass, field
from typing import Literal

from gloaming.rules.fields import Field
from gloaming.rules.values import HasValues, Values

WOUNDS = ("bashing", "lethal", "aggravated")
"""Wound types, lightest first. Each game has its own names for them."""
WEAPONS = ("melee", "ranged")


@dataclass(frozen=True)
class Effect(HasValues):
    """A special effect on an item. Its rule is `effects.EFFECTS[kind]`."""

    kind: str
    values: Values = field(default_factory=dict)


@dataclass(frozen=True)
class Item(HasValues):
    """A weapon, armor, hazard or condition. Its kind's fields say which values it has."""

    name: str
    kind: str
    values: Values = field(default_factory=dict)
    effects: tuple[Effect, ...] = ()
    notes: str = ""
    id: str = ""
    """Set on catalog entries. A carried copy keeps it, and so remembers its entry."""
    worn: bool = False
    dropped: bool = False
    fired: int = 0
    """Ammunition used since it was last loaded."""
    reloading: int = 0
    """Actions spent so far on a slow reload."""
    silenced: int = 0
    """Shots that its silencer has taken."""

    def has_effect(self, kind: str) -> bool:
        return any(effect.kind == kind for effect in self.effects)


@dataclass(frozen=True)
class Kind:
    """One catalog of a game."""

    key: str
    label: str
    plural: str
    _: KW_ONLY
    shelf: Literal["gear", "hazards", "effects"]
    fields: tuple[Field, ...]
    summary: Callable[[Item], str]
    """A few characters for a list, such as `6N · 2 m`."""
    explain: Callable[[Item], list[str]]
    """Sentences for the detail pane."""
    verb: str = ""
    """The action that opens when an entry is dropped on a combatant. Without one, the entry is handed over."""
    carried: bool = False
    """Whether a character can have one as gear."""
    takes_effects: bool = True
