"""What every page shares: the open campaign, the way to change it, and the way to ask for another page."""

from collections.abc import Callable, Sequence
from typing import NamedTuple, TypeVar

from PySide6.QtCore import QObject, Signal

from gloaming.campaign import Campaign, StorageError
from gloaming.campaign.rewind import Recipe, Rewind
from gloaming.rules import gear, hazards
from gloaming.rules.action import Action
from gloaming.rules.dice import Dice
from gloaming.rules.items import Item
from gloaming.rules.play import Outcome, Play
from gloaming.rules.prepare import entry_action
from gloaming.rules.resolve import resolve
from gloaming.rules.ruleset import Ruleset
from gloaming.rules.values import Refused
from gloaming.rules.world import World
from gloaming.ui.results import FURTHEST_BACK, Resolved, Result, Results

T = TypeVar("T")


class Correction(NamedTuple):
    result: Result
    rewind: Rewind
    later: dict[int, Resolved]
    """The results among the steps that followed, by their depth."""
    victim: str = ""


class Desk(QObject):
    changed = Signal(object)
    """A `Notice`, once the change is saved."""
    told = Signal(str)
    """A short message for the Storyteller, such as the reason for a refusal."""
    failed = Signal(object)
    """A `StorageError`. The change was not made."""
    flush_requested = Signal()
    """Save any text that is being typed: an undo, an export or a close is about to happen."""
    resolve_requested = Signal(object)
    """An `Action` to open in the resolution dialog."""
    result_undone = Signal()
    """Undo took back a result that can still be corrected."""
    correction_offered = Signal(object)
    """A `Result` that other steps have followed. With leave to take them back, call `reopen`."""
    correction_requested = Signal(object)
    """A `Correction`, whose result has just been undone, to open in that dialog again."""
    sequel_left = Signal(object)
    """The `Action` that the step just saved leaves to be resolved: a thrown explosive's blast."""
    sheet_requested = Signal(str)
    entry_requested = Signal(str)
    import_requested = Signal(object)
    """Pasted text, a `Path`, or None for an empty dialog."""

    def __init__(self, campaign: Campaign, parent: QObject | None = None) -> None:
        super().__init__(parent)
        self.campaign = campaign
        self.results = Results(campaign)
        self._victim = ""
        campaign.listeners.append(self.changed.emit)

    @property
    def world(self) -> World:
        return self.campaign.world

    @property
    def rules(self) -> Ruleset:
        return self.campaign.world.ruleset

    def guarded(self, work: Callable[[], T]) -> T | None:
        """Run something that may be refused or fail to save. Then the Storyteller is told, and the result is None."""
        try:
            return work()
        except Refused as reason:
            self.told.emit(str(reason))
        except StorageError as error:
            self.failed.emit(error)
        return None

    def do(self, label: str, gesture: Callable[[Play], T], *, by_rules: bool = False) -> T | None:
        return self.guarded(lambda: self.attempt(label, gesture, by_rules=by_rules))

    def attempt(self, label: str, gesture: Callable[[Play], T], *, by_rules: bool = False) -> T:
        """Unguarded. A step `by_rules` is run again after a correction, so it must read nothing but its `Play`."""
        play = Play(self.world)
        result = gesture(play)
        self._save(play.finish(label), Recipe(gesture, play.dice.seed) if by_rules else None)
        return result

    def perform(self, action: Action) -> Outcome | None:
        """Roll and apply at once, with no dialog."""
        dice = Dice()
        outcome = self.guarded(lambda: resolve(self.world, action, dice))
        resolved = Resolved(action, dice.seed) if outcome and outcome.throws else None
        return outcome if outcome and self.commit(outcome, Recipe(action, dice.seed), resolved) else None

    def commit(self, outcome: Outcome, recipe: Recipe | None = None, resolved: Resolved | None = None) -> bool:
        """With how it was `resolved`, it can be corrected."""
        return bool(self.guarded(lambda: self._save(outcome, recipe, resolved)))

    def _save(self, outcome: Outcome, recipe: Recipe | None, resolved: Resolved | None = None) -> bool:
        action = recipe.gesture if recipe else None
        sequel = hazards.sequel(self.world, action, outcome) if isinstance(action, Action) else None
        self.campaign.commit(outcome)
        if outcome.changes or outcome.events:
            self.results.keep(recipe, resolved)
        if sequel:
            self.sequel_left.emit(sequel)
        return True

    def undo(self) -> None:
        self.flush_requested.emit()
        if self.guarded(self.campaign.undo) and self.results.undone:
            self.result_undone.emit()

    def redo(self) -> None:
        self.flush_requested.emit()
        self.guarded(self.campaign.redo)

    def correct(self, result: Result | None = None, victim: str = "") -> None:
        """Undo a result, or else the last, and open it again with its choices and dice, and any victim picked."""
        self._victim = victim
        self.flush_requested.emit()
        if result is None and (undone := self.results.undone):
            self.correction_requested.emit(Correction(undone, Rewind(self.campaign), {}))
            return
        result = result or self.results.last
        if result is None or not self.results.stands(result):
            self.told.emit("Only a result applied since this campaign was opened can be corrected.")
        elif self.results.is_too_far_back(result):
            self.told.emit(f"“{result.label}” is more than {FURTHEST_BACK} steps back, too far to correct.")
        elif self.results.steps_after(result):
            self.correction_offered.emit(result)
        else:
            self.reopen(result)

    def reopen(self, result: Result) -> None:
        rewind, later = Rewind(self.campaign), self.results.since(result)

        def go_back() -> None:
            for step in reversed(self.results.steps_after(result)):
                rewind.take_back(step.recipe)
            was = self.world.encounter
            rewind.take_back(None)
            # If the result itself began a round, its initiative is among the dice to correct.
            if was and (now := self.world.encounter) and now.round < was.round:
                self.world.undone.forget(was)

        # Another window may have played on while the offer stood.
        if self.results.stands(result):
            self.guarded(go_back)
            if self.results.is_next_to_redo(result):
                self.correction_requested.emit(Correction(result, rewind, later, self._victim))

    def put_back(self, correction: Correction) -> None:
        """As it all was, unless another window has played on."""
        if not self.campaign.closed and self.results.is_next_to_redo(correction.result):
            self.guarded(correction.rewind.put_back)

    def play_on(self, correction: Correction) -> None:
        """Once it is applied. What followed a throw depends on where that fell, so no roll is played again."""
        for step, outcome in correction.rewind.play_on(rolls=not correction.result.is_throw):
            if not self.commit(outcome, step.recipe, correction.later.get(step.depth)):
                return

    def resolve(self, action: Action) -> None:
        self.flush_requested.emit()
        self.resolve_requested.emit(action)

    def use_entry(self, entry: Item, ids: Sequence[str]) -> None:
        """What dropping a catalog entry on characters does: gear is handed over, and the rest opens the dialog."""
        if self.rules.kinds[entry.kind].verb:
            self.resolve(entry_action(self.world, entry, ids))
        else:
            self.give(entry, ids)

    def give(self, entry: Item, ids: Sequence[str]) -> None:
        self.do(f"Give {self.rules.in_prose(entry)}", lambda play: [gear.give(play, who, entry) for who in ids])
