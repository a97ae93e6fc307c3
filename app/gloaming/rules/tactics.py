"""One fight played out under the real rules, by simple tactics."""

import math
from contextlib import suppress
from typing import NamedTuple

from gloaming.rules import acting, attacks, conditions, turns
from gloaming.rules.action import Action
from gloaming.rules.dice import QuickDice
from gloaming.rules.encounter import Encounter, Place, between
from gloaming.rules.odds import damage_chances, rehearse
from gloaming.rules.play import Play
from gloaming.rules.values import Refused, Values, evolve
from gloaming.rules.world import World

MOST_ROUNDS = 100
APART = 5
_ATTACK = Action("attack")


class Ending(NamedTuple):
    winner: str
    """Empty if nobody is left standing, or nobody has won in `MOST_ROUNDS`."""
    rounds: int
    dropped: set[str]
    dead: set[str]


class _Weapon(NamedTuple):
    name: str
    reach: float
    melee: bool
    counted: bool
    """Its ammunition is."""


def _starting_places(encounter: Encounter) -> dict[str, Place]:
    """The board's if everyone is on it; otherwise each side stands together, `APART` from the next."""
    places = {each.id: each.place for each in encounter.combatants if each.place}
    if len(places) == len(encounter.combatants):
        return places
    sides = encounter.sides
    radius = APART / (2 * math.sin(math.pi / len(sides)))
    angles = {side: 2 * math.pi * index / len(sides) for index, side in enumerate(sides)}
    return {c.id: (radius * math.cos(angles[c.side]), radius * math.sin(angles[c.side])) for c in encounter.combatants}


class Tactics:
    """What can be settled once for all the fights. It takes over the world that it is given."""

    def __init__(self, world: World) -> None:
        encounter = turns.opened(Play(world))
        self.world, self.places = world, _starting_places(encounter)
        self.sides = {each.id: each.side for each in encounter.combatants}
        self.foes = {
            who: [other for other, its in self.sides.items() if its != side] for who, side in self.sides.items()
        }
        # Tokens are moved here instead, which is quicker than through the encounter.
        off_board = tuple(evolve(each, place=None) for each in encounter.combatants)
        world.apply({("encounter", encounter.id): evolve(encounter, combatants=off_board)})
        self.weapons = {who: self._ranked(who) for who in self.sides}

    def _ranked(self, who: str) -> list[_Weapon]:
        """Best first, by average damage against the nearest foe, as if fit and within reach."""
        rules, view = self.world.ruleset, Play(self.world)
        character = view[who]
        target = min(
            self.foes[who], key=lambda foe: (attacks.helpless(view, view[foe]), self._distance(self.places, who, foe))
        )
        fit = World(rules, self.world.chronicle)
        loaded = tuple(evolve(item, fired=0) for item in character.gear)
        fit.apply(self.world.entities() | {("character", who): evolve(character, conditions=(), gear=loaded)})
        averages = {}
        for item in (*character.weapons, view.find(attacks.UNARMED, ("melee",), who)):
            if not item.dropped:
                reach = rules.range_bands(character, item)[-1].reach
                values: Values = {"weapon": item.name, "distance": min(reach, self._distance(self.places, who, target))}
                weapon = _Weapon(item.name, reach, item.kind == "melee", bool(rules.magazine(item)))
                try:
                    blows = rehearse(fit, Action("attack", who, (target,), values)).blows
                except Refused:
                    blows = []
                averages[weapon] = sum(n * p for blow in blows for n, p in damage_chances(view, blow)[1].items())
        return sorted(averages, key=averages.__getitem__, reverse=True)

    @staticmethod
    def _distance(places: dict[str, Place], one: str, other: str) -> float:
        return between(places[one], places[other])

    def fight(self, seed: int) -> Ending:
        dice = QuickDice(seed)
        play, places = Play(self.world, dice, narrate=False), dict(self.places)
        targets: dict[str, str] = {}
        if not turns.opened(play).running:
            turns.start(play)
        first = turns.opened(play).round
        dropped: set[str] = set()
        standing, counted = set(self.sides.values()), 0
        while True:
            encounter = turns.opened(play)
            who = encounter.turn
            # Between rounds the clock can drop anyone; within one, only a turn can.
            if encounter.round != counted:
                standing, counted = self._standing(play, dropped), encounter.round
            if len(standing) < 2 or encounter.round - first >= MOST_ROUNDS:
                break
            if who:
                involved = {who}
                with suppress(Refused):
                    self._take_turn(play, dice, who, places, targets, involved)
                turns.end_moment(play, who)
                if any(attacks.helpless(play, play[each]) for each in involved):
                    standing = self._standing(play, dropped)
                    if len(standing) < 2:
                        break
            turns.next_turn(play)
        winner = standing.pop() if len(standing) == 1 else ""
        rounds = min(MOST_ROUNDS, encounter.round - first + 1)
        return Ending(winner, rounds, dropped, {who for who in dropped if play[who].dead})

    def _standing(self, play: Play, dropped: set[str]) -> set[str]:
        """The sides that still have someone to fight, counting anyone whose blow lands as they fall."""
        sides = set()
        for who, side in self.sides.items():
            character = play[who]
            if attacks.helpless(play, character):
                dropped.add(who)
                if character.turn.simultaneous is None:
                    continue
            sides.add(side)
        return sides

    def _target(self, play: Play, dice: QuickDice, who: str, places: dict[str, Place], targets: dict[str, str]) -> str:
        held = conditions.partners(play[who]) if play[who].conditions else ()
        target = next((each for each in held if each in self.foes[who]), targets.get(who))
        if target and not attacks.helpless(play, play[target]):
            return target
        near = {
            foe: self._distance(places, who, foe) for foe in self.foes[who] if not attacks.helpless(play, play[foe])
        }
        if not near:
            return ""
        nearest = min(near.values())
        targets[who] = dice.rng.choice([foe for foe, distance in near.items() if distance == nearest])
        return targets[who]

    def _take_turn(
        self,
        play: Play,
        dice: QuickDice,
        who: str,
        places: dict[str, Place],
        targets: dict[str, str],
        involved: set[str],
    ) -> None:
        while acting.actions_left(play, who) and (target := self._target(play, dice, who, places, targets)):
            action, step = self._choose(play, who, target, self._distance(places, who, target))
            play.action = action
            involved.add(target)
            play.rules.verbs[action.do].run(play, action)
            if step > 0:
                (x, y), (to_x, to_y) = places[who], places[target]
                share = min(1.0, step / math.dist((x, y), (to_x, to_y)))
                places[who] = (x + (to_x - x) * share, y + (to_y - y) * share)
            if action.do == "move":
                return

    def _choose(self, play: Play, who: str, target: str, distance: float) -> tuple[Action, float]:
        """The next action, and how far it carries the character towards the target."""
        character, rules = play[who], play.rules
        if character.conditions:
            if character.condition("Immobilized"):
                return Action("grapple", who, values={"move": "break_free"}), 0
            if character.condition("Prone"):
                return Action("stand", who), 0
        weapon = self.weapons[who][0]
        if weapon.counted and (item := character.item(weapon.name)) and item.fired >= rules.magazine(item):
            return Action("reload", who, values={"weapon": weapon.name}), 0
        gap = distance - weapon.reach
        if gap > 0 and not (weapon.melee and gap <= rules.stride(character)):
            return rules.move_action(character, gap)
        values: Values = {"weapon": weapon.name, "distance": distance, "close_in": True}
        return evolve(_ATTACK, by=who, targets=(target,), values=values), gap
