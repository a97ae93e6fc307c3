"""Who a wait would kill, who it might, and who would heal badly."""

from typing import NamedTuple

from gloaming.rules import limits
from gloaming.rules.action import Action
from gloaming.rules.character import Character
from gloaming.rules.dice import LoadedDice
from gloaming.rules.play import Play
from gloaming.rules.resolve import perform
from gloaming.rules.track import Status
from gloaming.rules.world import World

_WORSE: tuple[Status, ...] = ("ok", "unconscious", "incapacitated", "dying", "dead")
_TOO_FEW = "too few dice to pass a Healing Test. Better surroundings or a medic would add some"


class Risk(NamedTuple):
    who: str
    status: Status
    certain: bool
    """It happens however the dice fall."""
    festers: bool = False
    """They have too few dice to pass a Healing Test."""
    elsewhere: str = ""
    """The encounter of an extra who is off the Table."""
    already: bool = False

    @property
    def words(self) -> str:
        where = f"(in {self.elsewhere}) " if self.elsewhere else ""
        if self.status == "ok":
            return f"{where}will heal badly: {_TOO_FEW}"
        fate = {"dead": "die", "unconscious": "fall unconscious"}.get(self.status, f"be {self.status}")
        if self.already:
            fate = f"still {fate}"
        words = f"{where}{'will' if self.certain else 'may'} {fate}"
        return f"{words}: {_TOO_FEW}" if self.festers else words


class _Watch(Play):
    """Remembers how low each character sinks, since in a long wait they may come round again."""

    def __init__(self, world: World, hits: int) -> None:
        super().__init__(world, LoadedDice(hits), narrate=False)
        self._lowest: dict[str, Status] = {}

    def put(self, character: Character) -> Character:
        if (status := self.rules.track.status(character)) != "ok":
            self._lowest[character.id] = max(status, self._lowest.get(character.id, "ok"), key=_WORSE.index)
        return super().put(character)

    def fate(self, who: str, before: Status) -> Status:
        lowest = self._lowest.get(who, "ok")
        return lowest if _WORSE.index(lowest) > _WORSE.index(before) else self.rules.track.status(self[who])


def risks(world: World, action: Action) -> list[Risk]:
    """Those who could be worse off at some point, or end up still dying: player characters first, then by gravity."""
    plays = [_Watch(world, hits) for hits in (0, limits.DICE)]
    for play in plays:
        perform(play, action)
    track, found, hopeless = world.ruleset.track, [], _hopeless(plays[1])
    for who in plays[0].touched.keys() | plays[1].touched.keys() | world.dues.keys():
        before = track.status(world.characters[who])
        ends = [play.fate(who, before) for play in plays]
        worst = max(ends, key=_WORSE.index)
        festers = who in hopeless and before != "dying"
        if _WORSE.index(worst) > _WORSE.index(before) or worst == "dying":
            found.append(Risk(who, worst, ends[0] == ends[1], festers, plays[0].whereabouts(who), worst == before))
        elif festers:
            found.append(Risk(who, "ok", True, festers, plays[0].whereabouts(who)))
    found.sort(key=lambda risk: (-_WORSE.index(risk.status), not risk.certain, risk.who))
    return sorted(found, key=lambda risk: world.characters[risk.who].role != "player")


def _hopeless(play: Play) -> set[str]:
    return {
        trial.roll.who
        for trial in play.trials
        if trial.roll.name == "healing"
        and max(0, trial.roll.dice + sum(max(0, each.dice) for each in trial.helpers)) < trial.roll.needed
    }
