"""Who is in danger: whom a wait would or might kill or heal badly, and whom a friend's blast would catch."""

from typing import NamedTuple

from gloaming.rules import board, clock, conditions, hazards, limits
from gloaming.rules.action import Action
from gloaming.rules.character import Character, Course
from gloaming.rules.dice import Dice, LoadedDice, QuickDice
from gloaming.rules.play import Outcome, Play
from gloaming.rules.resolve import perform, verb_of
from gloaming.rules.track import Status
from gloaming.rules.values import evolve
from gloaming.rules.wording import listing, span
from gloaming.rules.world import CHRONICLE, Changes, World, next_due

_WORSE: tuple[Status, ...] = ("ok", "unconscious", "incapacitated", "dying", "dead")
_ROLES = {"player": 0, "extra": 2}
_BADLY = "wounds healing badly"
_UNTENDED = "already dying, and not stabilized"
_TOO_FEW = "too few dice to pass a Healing Test"
TRIAL_WAITS = 500
_STEPS = 100
"""How many of a poison's boxes and doses are played out to see whether it kills."""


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
    cause: str = ""
    remedy: str = ""
    """What could still be done for their Healing Tests."""

    @property
    def words(self) -> str:
        where = f"(in {self.elsewhere}) " if self.elsewhere else ""
        if self.status == "ok":
            return f"{where}will heal badly"
        fate = {"dead": "die", "unconscious": "fall unconscious"}.get(self.status, f"be {self.status}")
        if self.already:
            fate = f"still {fate}"
        return f"{where}{'will' if self.certain else 'may'} {fate}"

    @property
    def why(self) -> str:
        if not self.festers:
            return f"{_BADLY}. {self.remedy} would help" if self.cause == _BADLY and self.remedy else self.cause
        too_few = f"{_TOO_FEW}. {self.remedy} would add some" if self.remedy else _TOO_FEW
        return too_few if self.cause in ("", _BADLY) else f"{self.cause}. Will also heal badly: {too_few}"


class _Watch(Play):
    """Remembers how low each character sinks and why, since in a long wait they may come round again."""

    def __init__(self, world: World, dice: Dice) -> None:
        super().__init__(world, dice, narrate=False)
        self._lowest: dict[str, Status] = {}
        self._at_work: dict[str, str] = {}
        self.causes: dict[str, str] = {}

    def put(self, character: Character) -> Character:
        who, track = character.id, self.rules.track
        old, status = self[who], track.status(character)
        if cause := self._fallen_due(old, character):
            self._at_work[who] = cause
        if status != "ok" and _WORSE.index(status) >= _WORSE.index(self._lowest.get(who, "ok")):
            self._lowest[who] = status
            if _WORSE.index(status) > _WORSE.index(track.status(old)):
                if old.dying_until is not None and old.dying_until <= self.now:
                    # Whatever left them dying is the cause, if it came in this wait.
                    self.causes.setdefault(who, _UNTENDED)
                else:
                    self.causes[who] = self._at_work.get(who, "")
        return super().put(character)

    def _fallen_due(self, old: Character, new: Character) -> str:
        """The clock moves a course or a healing on before it does any harm."""
        for course in old.courses:
            if course.due <= self.now and course not in new.courses:
                # One that began in this wait, such as Reeling, comes of whatever was at work before it.
                earlier = any(each.name == course.name for each in self.world.characters[old.id].courses)
                return course.name if earlier else self._at_work.get(old.id, course.name)
        mended = old.mending.due is not None and old.mending.due <= self.now and old.mending != new.mending
        return _BADLY if mended else ""

    def fate(self, who: str, before: Status) -> Status:
        lowest = self._lowest.get(who, "ok")
        return lowest if _WORSE.index(lowest) > _WORSE.index(before) else self.rules.track.status(self[who])


def risks(world: World, action: Action) -> list[Risk]:
    """Those who could be worse off at some point, or end up still dying: players, named and extras, each by gravity."""
    plays = [_Watch(world, LoadedDice(hits)) for hits in (0, limits.DICE)]
    for play in plays:
        perform(play, action)
    track, found, hopeless = world.ruleset.track, [], _hopeless(plays[1])
    for who in plays[0].touched.keys() | plays[1].touched.keys() | world.dues.keys():
        before = track.status(world.characters[who])
        ends = [play.fate(who, before) for play in plays]
        worst = max(ends, key=_WORSE.index)
        festers = who in hopeless and before != "dying"
        if _WORSE.index(worst) > _WORSE.index(before) or worst == "dying":
            where, cause = plays[0].whereabouts(who), plays[ends.index(worst)].causes.get(who, "")
            found.append(Risk(who, worst, ends[0] == ends[1], festers, where, worst == before, cause))
        elif festers:
            found.append(Risk(who, "ok", True, festers, plays[0].whereabouts(who)))
    found.sort(key=lambda risk: (-_WORSE.index(risk.status), not risk.certain, risk.who))
    remedy = _remedy(world, action)
    found = [risk._replace(remedy=remedy) for risk in found]
    return sorted(found, key=lambda risk: _ROLES.get(world.characters[risk.who].role, 1))


class Likelihood:
    """How often each risk comes about when the same wait is played many times, a few of them at a time."""

    def __init__(self, world: World, action: Action, found: list[Risk]) -> None:
        self._world, self._action, self._dice = world, action, QuickDice(0)
        self._times = {risk: 0 for risk in found if not risk.certain}
        self.runs = 0

    def play(self) -> None:
        perform(play := _Watch(self._world, self._dice), self._action)
        self.runs += 1
        for risk in self._times:
            before = self._world.ruleset.track.status(self._world.characters[risk.who])
            self._times[risk] += _WORSE.index(play.fate(risk.who, before)) >= _WORSE.index(risk.status)

    def tell(self, risk: Risk) -> str:
        """No finer than the runs allow. Empty until there are enough."""
        if self.runs < TRIAL_WAITS or risk not in self._times:
            return ""
        chance = 100 * self._times[risk] / self.runs
        if not 1 <= chance <= 99:
            return "under 1%" if chance < 1 else "over 99%"
        return f"about {round(chance) if not 10 < chance < 90 else 5 * round(chance / 5)}%"


def _remedy(world: World, action: Action) -> str:
    places = next((each for each in verb_of(world, action).fields if each.key == "surroundings"), None)
    better = ["Better"]
    if places:
        now = int(action.text(places.key) or 0)
        better = [each.alias.capitalize() for each in places.choices if int(each.key) > now]
    moved = f"{listing(better, 'or')} surroundings" if better else ""
    if action.flag("medic"):
        return moved
    return f"{moved}, or a medic," if moved else "A medic"


def friends_in_blast(world: World, action: Action, outcome: Outcome | None = None) -> list[str]:
    """The thrower, then their side from the nearest, whom a blast would catch: as it fell, or else on its target."""
    if action.do != "throw" or not action.targets:
        return []
    view, fight, target = Play(world), world.encounter, action.targets[0]
    explosive = view.find(action.text("explosive"), ("explosive",), action.by)
    thrower, aim = (fight.combatant(who) if fight else None for who in (action.by, target))
    reach, wide = board.blast_reach(world.ruleset, explosive), hazards.went_wide(world, outcome) if outcome else 0
    near = [*conditions.partners(view[target])] if wide <= reach else []
    if not (aim and aim.place):
        near += hazards.also_caught(view, action, target, wide, reach)
    if thrower and thrower.place and aim and aim.place:
        near += board.detonation(world, explosive, hazards.overshot(thrower.place, aim.place, wide)).targets
    else:
        near += board.detonation(world, explosive, aim.place).targets if aim and aim.place else ()
        near += [action.by] if action.length("distance") + wide <= reach else []
    side = [each.id for each in fight.combatants if each.side == thrower.side] if fight and thrower else []
    side.sort(key=lambda who: (fight and fight.distance(who, target)) or 0)
    return [who for who in dict.fromkeys((action.by, *side)) if who in near and who != target and not view[who].dead]


def fatal_dose(world: World, outcome: Outcome, who: str) -> str:
    """A warning if poison that this outcome gives or changes would be fatal, however later dice fall."""
    before, after = world.characters.get(who), outcome.characters().get(who)
    if before is None or after is None or all(each in before.courses for each in after.courses if each.dose):
        return ""
    poisoned = evolve(after, courses=tuple(each for each in after.courses if each.dose))
    fate = untreated_fate(world, poisoned, {key: each for key, each in outcome.changes.items() if key == CHRONICLE})
    return fate and f"Fatal if untreated: {fate}."


def harming(victim: Character) -> tuple[Course, ...]:
    """The poisons and continuous damage at work."""
    return tuple(each for each in victim.courses if each.dose or each.kind == "continuous")


def untreated_fate(world: World, victim: Character, changes: Changes | None = None) -> str:
    """Such as “dead in 3 rounds”, if what is `harming` them would leave them dying, or kill the dying."""
    track, who, harms = world.ruleset.track, victim.id, harming(victim)
    if victim.dead or not harms:
        return ""
    worse = {"dying", "dead"} - {track.status(victim)}
    # In a world of their own, so that nobody else's clock is run and nothing else takes the blame.
    alone = World(world.ruleset, world.chronicle)
    alone.apply({**(changes or {}), ("character", who): evolve(victim, courses=harms, conditions=())})
    play = Play(alone, LoadedDice(limits.DICE), narrate=False)
    for _ in range(_STEPS):
        if not play[who].courses or (due := next_due(play[who])) is None:
            break
        clock.advance(play, max(0, due - play.now))
        if (status := track.status(play[who])) in worse:
            return f"{status} in {span(play.now - alone.now, play.rules.round_seconds)}"
    return ""


def _hopeless(play: Play) -> set[str]:
    return {
        trial.roll.who
        for trial in play.trials
        if trial.roll.name == "healing"
        and max(0, trial.roll.dice + sum(max(0, each.dice) for each in trial.helpers)) < trial.roll.needed
    }
