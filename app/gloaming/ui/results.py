"""How each action of this run was resolved, so that it can be opened again with its dice. None of it is saved."""

from collections.abc import Iterable, Mapping
from dataclasses import dataclass, field

from gloaming.campaign import Campaign, Entry, Notice
from gloaming.campaign.rewind import Recipe
from gloaming.rules.action import Action
from gloaming.rules.dice import ThrowKey, Typed

FURTHEST_BACK = 100
"""In steps. Each is undone on its own, while the window waits."""


@dataclass(frozen=True)
class Resolved:
    chosen: Action
    seed: int | None
    typed: Mapping[ThrowKey, Typed] = field(default_factory=dict)
    victim: str = ""
    """Whom a correction opens on."""


@dataclass(frozen=True)
class Result:
    resolved: Resolved
    label: str
    depth: int
    """The campaign's, while this is the step to undo."""
    lines: range
    """The ids of its entries in the log."""

    @property
    def is_throw(self) -> bool:
        return self.resolved.chosen.do == "throw"


@dataclass(frozen=True)
class Step:
    label: str = ""
    recipe: Recipe | None = None


class Results:
    def __init__(self, campaign: Campaign) -> None:
        self._campaign = campaign
        self._kept: list[Result] = []
        self._added: tuple[Entry, ...] = ()
        self._steps: dict[int, Step] = {}
        campaign.listeners.append(self._follow)

    def _follow(self, notice: Notice) -> None:
        self._added = notice.added
        if not notice.replayed:
            self._steps[self._campaign.depth] = Step(notice.label)
        if notice.reloaded:
            self._kept.clear()
        # A new step takes the place of those that were undone.
        while not notice.replayed and self._kept and self._kept[-1].depth >= self._campaign.depth:
            self._kept.pop()

    def keep(self, recipe: Recipe | None, resolved: Resolved | None = None) -> None:
        """For the step that has just been saved."""
        self._steps[self._campaign.depth] = Step(self._campaign.undo_label, recipe)
        if resolved and (added := self._added):
            lines = range(added[0].id, added[-1].id + 1)
            self._kept.append(Result(resolved, self._campaign.undo_label, self._campaign.depth, lines))

    @property
    def last(self) -> Result | None:
        """The newest that is not undone."""
        return next((each for each in reversed(self._kept) if each.depth <= self._campaign.depth), None)

    @property
    def undone(self) -> Result | None:
        """The attack or hazard that Redo would bring back."""
        found = next(filter(self.is_next_to_redo, self._kept), None)
        verbs = self._campaign.world.ruleset.verbs
        return found if found and verbs[found.resolved.chosen.do].group in ("attack", "hazard") else None

    def stands(self, result: Result) -> bool:
        return result in self._kept and result.depth <= self._campaign.depth

    def behind(self, lines: Iterable[int]) -> list[Result]:
        """Those that wrote any of these entries. An undone one's ids may have been used again."""
        ids = set(lines)
        return [each for each in self._kept if each.depth <= self._campaign.depth and not ids.isdisjoint(each.lines)]

    def since(self, result: Result) -> dict[int, Resolved]:
        """How each later result was resolved, by its depth."""
        return {each.depth: each.resolved for each in self._kept if each.depth > result.depth}

    def steps_after(self, result: Result) -> list[Step]:
        return [self._steps.get(depth, Step()) for depth in range(result.depth + 1, self._campaign.depth + 1)]

    def is_too_far_back(self, result: Result) -> bool:
        return self._campaign.depth - result.depth > FURTHEST_BACK

    def is_next_to_redo(self, result: Result) -> bool:
        return result in self._kept and result.depth == self._campaign.depth + 1
