"""What the Storyteller asks for, and the kinds of thing that a game lets them ask."""

from __future__ import annotations

from collections.abc import Callable
from dataclasses import KW_ONLY, dataclass, field
from typing import TYPE_CHECKING, Literal

from gloaming.rules.fields import Field
from gloaming.rules.values import HasValues, Values, evolve, without

if TYPE_CHECKING:
    from gloaming.rules.play import Play

Modifier = tuple[str, int]
"""A reason and its number."""
VERB_GROUPS = {"attack": "Fight", "turn": "Act", "care": "Care", "hazard": "Hazards", "table": "Storyteller"}


def line_if_any(reason: str, number: int) -> list[Modifier]:
    """A tally's line, or none for a number of 0."""
    return [(reason, number)] if number else []


@dataclass(frozen=True)
class Action(HasValues):
    do: str
    """The key of its verb."""
    by: str = ""
    targets: tuple[str, ...] = ()
    values: Values = field(default_factory=dict)
    each: dict[str, Values] = field(default_factory=dict)
    """Values that differ by target."""
    off: tuple[tuple[str, str], ...] = ()
    """Lines switched off, as a tally's key and the line's label."""
    added: tuple[tuple[str, Modifier], ...] = ()
    """Lines of the Storyteller's own, each after its tally's key."""
    edited: dict[str, tuple[int, str]] = field(default_factory=dict)
    """Damage and wound type set by hand, by victim."""
    secret: bool = False

    def at(self, target: str) -> Action:
        """The action as it bears on one target."""
        own = self.each.get(target)
        return evolve(self, values=self.values | own) if own else self

    def unplaced(self) -> Action:
        """Without its distances."""
        each = {target: without(own, "distance") for target, own in self.each.items()}
        return evolve(self, values=without(self.values, "distance"), each=each)


@dataclass(frozen=True)
class Verb:
    """A kind of action. The dialog and the scene reader know it only through this record."""

    key: str
    label: str
    headline: str | Callable[[Action], str]
    """The dialog's title and the undo label, with `{by}`, `{targets}` and `{entry}` to fill in."""
    run: Callable[[Play, Action], None]
    fields: tuple[Field, ...] = ()
    _: KW_ONLY
    actor: bool = True
    """Whether someone does it, rather than the Storyteller or the world."""
    targets: Literal["none", "optional", "one", "many", "any"] = "none"
    """`optional` is none or one; `many` is at least one; `any` is any number."""
    group: Literal["attack", "turn", "care", "hazard", "table"] = "turn"
    hint: str = ""
    circumstances: Callable[[Play, Action], set[str]] | None = None
    """Which of its fields' `when` words hold."""
    suggest: Callable[[Play, Action], Values] | None = None
    """Values that the window offers first. A scene gets none of them."""

    @property
    def most_targets(self) -> int | None:
        """None is no limit."""
        return {"none": 0, "optional": 1, "one": 1}.get(self.targets)

    @property
    def entry_field(self) -> Field | None:
        """The field that names its weapon, hazard or condition."""
        return next((each for each in self.fields if each.type == "entry"), None)
