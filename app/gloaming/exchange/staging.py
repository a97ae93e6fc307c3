"""Plays a scene's steps, and reports everyone's state after each."""

from collections import Counter
from collections.abc import Iterator
from typing import Protocol

from gloaming.exchange.cast_format import Table
from gloaming.exchange.scenes import Rolls, Scene, Step
from gloaming.rules import acting, conditions
from gloaming.rules.dice import Dice, Die, Faces, Roll, Throw, ThrowKey
from gloaming.rules.play import Outcome, Play
from gloaming.rules.resolve import resolve
from gloaming.rules.values import Refused
from gloaming.rules.world import Changes, World


class ScriptedDice(Dice):
    """A step's typed rolls are used in order, and the last one repeats."""

    def __init__(self, seed: int) -> None:
        super().__init__(seed)
        self.script({})

    def script(self, rolls: Rolls) -> None:
        self._rolls = rolls
        self._used: Counter[tuple[str, str]] = Counter()

    def result(self, die: Die, roll: Roll, key: ThrowKey) -> tuple[int, Faces]:
        typed = self._rolls.get(key[:2])
        if not typed:
            return super().result(die, roll, key)
        self._used[key[:2]] += 1
        return max(die.lowest, typed[min(self._used[key[:2]], len(typed)) - 1]), ()


class Stage(Protocol):
    """Where a scene is played: a campaign, or only memory."""

    world: World

    def commit(self, outcome: Outcome) -> None: ...

    def undo(self) -> object: ...


class InMemory:
    def __init__(self, world: World) -> None:
        self.world = world
        self._history: list[Changes] = []

    def commit(self, outcome: Outcome) -> None:
        self._history.append({key: self.world.get(key) for key in outcome.changes})
        self.world.apply(outcome.changes)

    def undo(self) -> None:
        if not self._history:
            raise Refused("There is nothing to undo.")
        self.world.apply(self._history.pop())


def play_steps(scene: Scene, stage: Stage, steps: list[Step]) -> Iterator[Table]:
    dice = ScriptedDice(scene.seed)
    for step in steps:
        refused, outcome = None, None
        try:
            if step.action.do == "undo":
                stage.undo()
            else:
                dice.script(step.rolls)
                stage.commit(outcome := resolve(stage.world, step.action, dice))
        except Refused as reason:
            refused = str(reason)
        view, throws = Play(stage.world), outcome.throws if outcome else ()
        yield {
            "refused": refused,
            "log": [event.sentence() for event in outcome.events] if outcome else [],
            "cast": {name: _report(view, who, throws) for name, who in scene.ids.items()},
        }


def _report(view: Play, who: str, throws: tuple[Throw, ...]) -> Table:
    rules, character = view.rules, view[who]
    report: Table = {
        "wounds": list(character.wounds),
        "penalty": rules.track.penalty(character),
        "status": rules.track.status(character),
        "can_act": acting.can_act(view, who),
        "conditions": [each.name.lower() for each in conditions.in_force(character)],
        "attributes": {key: rules.trait(character, key) for key in rules.attribute_keys},
        "reserves": {each.key: each.left for each in rules.reserves(character)},
    }
    report |= {"pools": {}, "thresholds": {}, "results": {}}
    for throw in throws:
        if throw.roll.who == who:
            for key, number in (
                ("pools", max(0, throw.roll.dice)),
                ("thresholds", throw.roll.needed),
                ("results", throw.result),
            ):
                report[key].setdefault(throw.roll.name, []).append(number)
    return report
