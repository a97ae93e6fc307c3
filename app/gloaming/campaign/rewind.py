"""Going back to correct a result, and then playing again the steps that came after it."""

from collections.abc import Callable, Iterator, Mapping
from contextlib import suppress
from dataclasses import dataclass, field, fields, is_dataclass
from typing import Any, NamedTuple

from gloaming.campaign.campaign import Campaign, Notice
from gloaming.rules.action import Action
from gloaming.rules.character import Character
from gloaming.rules.dice import Dice, ThrowKey, Typed
from gloaming.rules.play import Outcome, Play
from gloaming.rules.resolve import perform
from gloaming.rules.values import Refused, evolve
from gloaming.rules.world import CHRONICLE, Chronicle, Entity, Session, World

_ABSENT = object()


@dataclass(frozen=True)
class Recipe:
    """A step that the rules decide, with its dice. Its gesture must read nothing but the `Play`."""

    gesture: Action | Callable[[Play], object]
    seed: int | None
    typed: Mapping[ThrowKey, Typed] = field(default_factory=dict)

    def play(self, world: World, label: str) -> Outcome:
        play = Play(world, Dice(self.seed, self.typed))
        perform(play, self.gesture) if isinstance(self.gesture, Action) else self.gesture(play)
        return play.finish(label)


class Taken(NamedTuple):
    """A step that was taken back."""

    undo: Notice
    """Its `before` is what the step had made, and its `after` what the step had found."""
    recipe: Recipe | None
    depth: int
    moment: object
    time: int


def _moment(world: World) -> object:
    fight = world.encounter
    if fight is None or not fight.running:
        return world.chronicle.encounter
    active = fight.combatant(fight.turn)
    return fight.id, fight.round, fight.turn, active and active.turns_taken


class Rewind:
    def __init__(self, campaign: Campaign) -> None:
        self._campaign = campaign
        self._taken: list[Taken] = []
        self._lines: dict[int, int] = {}
        """The new id of each line of the log that has been written again."""
        self.left_out: list[str] = []

    @property
    def steps(self) -> int:
        return len(self._taken)

    def take_back(self, recipe: Recipe | None) -> None:
        campaign = self._campaign
        depth, undo = campaign.depth, campaign.undo()
        self._taken.insert(0, Taken(undo, recipe, depth, _moment(campaign.world), campaign.world.now))

    def put_back(self) -> None:
        for _ in self._taken:
            self._campaign.redo()

    def play_on(self, *, rolls: bool = True) -> Iterator[tuple[Taken, Outcome]]:
        """Each later step as it now comes out, for the caller to commit before asking for the next.

        One that the rules decide is played again in the same turn, or not at all. Any other is carried over.
        """
        world = self._campaign.world
        for step in self._taken[1:]:
            outcome = None
            with suppress(Refused):
                if step.recipe is None:
                    outcome = self._carried(step)
                elif rolls and step.moment == _moment(world):
                    outcome = step.recipe.play(world, step.undo.label)
            if outcome is None:
                self.left_out.append(step.undo.label)
            elif outcome.changes or outcome.events:
                yield step, outcome
                if step.recipe is None and step.undo.removed:
                    written = self._campaign.entries(limit=len(step.undo.removed))
                    self._lines.update((old.id, new.id) for old, new in zip(step.undo.removed, written, strict=True))

    def _carried(self, step: Taken) -> Outcome:
        world = self._campaign.world
        play = Play(world)
        for key, found in step.undo.after.items():
            entity = _merged(self._renumbered(found), self._renumbered(step.undo.before[key]), world.get(key))
            if key == CHRONICLE and isinstance(entity, Chronicle):
                play.chronicle, play.now = entity, entity.now
            elif isinstance(entity, Character):
                play.put(entity)
            else:
                play.changes[key] = entity
        for entry in step.undo.removed:
            # How it leaves people is recorded afresh.
            details = tuple(each for each in entry.event.details if not each.state_of)
            play.events.append(evolve(entry.event, details=details, time=entry.event.time + world.now - step.time))
        return play.finish(step.undo.label)

    def _renumbered(self, entity: Entity | None) -> Entity | None:
        if not isinstance(entity, Session):
            return entity
        return evolve(entity, amended={self._lines.get(line, line): new for line, new in entity.amended.items()})


def _merged(found: Any, made: Any, now: Any) -> Any:
    """`now`, with what a step changed. Refuses where the correction has changed the same thing."""
    if found == made:
        return now
    if found == now:
        return made
    if type(found) is type(made) is type(now):
        if is_dataclass(found):
            names = (each.name for each in fields(found))
            return evolve(now, **{name: _merged(*(getattr(one, name) for one in (found, made, now))) for name in names})
        if isinstance(found, dict):
            both = ((key, _merged(*(one.get(key, _ABSENT) for one in (found, made, now)))) for key in now | made)
            return {key: value for key, value in both if value is not _ABSENT}
        if isinstance(found, tuple) and all(map(is_dataclass, (*found, *made, *now))):
            return _merged_records(found, made, now)
    raise Refused("The correction has changed this too.")


def _merged_records(found: tuple[Any, ...], made: tuple[Any, ...], now: tuple[Any, ...]) -> tuple[Any, ...]:
    """Such as gear or combatants, where the correction has changed some and the step has added or changed others."""
    keyed = [{(getattr(each, "id", ""), getattr(each, "name", "")): each for each in one} for one in (found, made, now)]
    if list(keyed[0]) != list(keyed[2]) or [*map(len, keyed)] != [len(found), len(made), len(now)]:
        raise Refused("The correction has changed this too.")
    merged = _merged(*keyed)
    return tuple(merged[key] for key in keyed[1])
