"""Conditions on a character: which count, how they begin and how they end."""

from gloaming.rules.action import Modifier
from gloaming.rules.character import Character, Condition, LostDots, Point
from gloaming.rules.items import Item
from gloaming.rules.play import Play
from gloaming.rules.values import evolve, fold
from gloaming.rules.wording import MINUTE, span

_HOLDS = ("Grappled", "Immobilized", "Gagged", "Shielded", "Weapon Turned")
_STEPPED = ("Aiming", "In Cover")
"""Their level counts, though they have no numbers."""

TOO_FEW_HITS = "too few hits"
"""The source of a Dodging that does not help."""


def in_force(character: Character) -> tuple[Condition, ...]:
    """Of two instances only the higher counts, and a suspended one does not count at all."""
    if len(character.conditions) < 2:
        return character.conditions
    suspended = {fold(each.text("suspends")) for each in character.conditions if each.flag("suspends")}
    highest: dict[str, Condition] = {}
    for each in character.conditions:
        if each.name not in highest or each.level > highest[each.name].level:
            highest[each.name] = each
    return tuple(each for each in highest.values() if not suspended or fold(each.name) not in suspended)


def first(character: Character, key: str) -> Condition | None:
    """A condition in force that has this value."""
    for condition in in_force(character):
        if condition.values.get(key):
            return condition
    return None


def amount(condition: Condition, key: str) -> int:
    """Each level past the first adds 1 to the size of a number."""
    number = condition.number(key)
    return number and number + (condition.level - 1 if number > 0 else 1 - condition.level)


def has_levels(play: Play, entry: Item) -> bool:
    """A table's own may use its level as a counter."""
    numbered = any(type(value) is int and value for value in entry.values.values())
    return numbered or entry.name in _STEPPED or entry.id not in play.rules.catalog


def label(condition: Condition) -> str:
    if condition.name == "Grappled" and condition.other and not condition.source:
        return "Grappling"
    if condition.name == "Dodging" and condition.source == TOO_FEW_HITS:
        return "Failed dodge"
    return condition.name if condition.level == 1 else f"{condition.name} {condition.level}"


def lines(character: Character, *keys: str) -> list[Modifier]:
    found = []
    for condition in in_force(character):
        number = 0
        for key in keys:
            if key in condition.values:
                number += amount(condition, key)
        if number:
            found.append((label(condition), number))
    return found


def total(character: Character, key: str) -> int:
    return sum(number for _, number in lines(character, key)) if character.conditions else 0


def of(play: Play, entry: Item | str) -> Condition:
    """A new instance, lasting until it is removed."""
    if isinstance(entry, str):
        return Condition(entry, play.find(entry, ("condition",)).values, since=play.now)
    return Condition(entry.name, entry.values, since=play.now)


def for_rounds(play: Play, entry: Item | str, rounds: int) -> Condition:
    """One that ends, some rounds on, at the present point in the order."""
    point = play.encounter.point if play.encounter else None
    return evolve(of(play, entry), until=play.now + rounds * play.rules.round_seconds, point=point)


def this_round(play: Play, entry: Item | str) -> Condition:
    return evolve(of(play, entry), until=play.now + play.rules.round_seconds)


def add(play: Play, who: str, new: Condition) -> None:
    def outlasted(old: Condition) -> bool:
        same = (old.name, old.other, old.source) == (new.name, new.other, new.source)
        covers = new.since <= max(old.since, play.now) and (
            new.until is None or (old.until is not None and old.until <= new.until)
        )
        return same and covers and old.level <= new.level

    character = play[who]
    play.put(evolve(character, conditions=(*(old for old in character.conditions if not outlasted(old)), new)))
    play.rules.settle(play, who)


def remove(play: Play, who: str, *names: str) -> bool:
    """End every instance of these at once, with nothing to follow. False if there was none."""
    character = play[who]
    kept = tuple(each for each in character.conditions if each.name not in names)
    if len(kept) == len(character.conditions):
        return False
    play.put(evolve(character, conditions=kept))
    return True


def end_scene(play: Play, who: str) -> None:
    """End what lasts only for a fight."""
    remove(play, who, *(each.name for each in play[who].conditions if each.flag("ends_with_fight")))


def grip(play: Play, holder: str, held: str) -> None:
    """Start a grapple, or take over one. Only the one who is held has a source, which tells the two ends apart."""
    for one, two in ((holder, held), (held, holder)):
        kept = tuple(each for each in play[one].conditions if (each.name, each.other) != ("Grappled", two))
        play.put(evolve(play[one], conditions=kept))
    add(play, held, evolve(of(play, "Grappled"), other=holder, source=play[holder].name))
    add(play, holder, evolve(of(play, "Grappled"), other=held))


def partners(character: Character) -> list[str]:
    """Those whom they hold or are held by."""
    return list(dict.fromkeys(each.other for each in character.conditions if each.name == "Grappled" and each.other))


def release(play: Play, who: str) -> None:
    """End every hold that a character is part of, at both ends."""
    for other in {each.other for each in play[who].conditions if each.name in _HOLDS and each.other}:
        part(play, who, other)


def let_go(play: Play, holder: str, held: str) -> None:
    # Said first, while the hold still keeps a party's captive on stage.
    play.say("action", f"{play[holder].name} lets go of {play[held].name}", (holder, held))
    part(play, holder, held)


def loosen(play: Play, holder: str) -> None:
    """Let go of everyone, or of whatever a Grappled that was given by hand stands for."""
    others = partners(play[holder])
    for held in others:
        let_go(play, holder, held)
    lift(play, holder, "Grappled")
    if not others:
        play.say("action", f"{play[holder].name} lets go", [holder])


def go_limp(play: Play, who: str) -> None:
    """Whoever drops or gives up loses their aim and their dodge and lets go, but stays in another's hold."""
    remove(play, who, "Aiming", "Locked On", "Dodging")
    for each in play[who].conditions:
        if each.name == "Grappled" and each.other:
            pinned = any(c.name == "Immobilized" and c.other == each.other for c in play[who].conditions)
            pinning = any(c.name == "Immobilized" and c.other == who for c in play[each.other].conditions)
            if pinning or not (each.source or pinned):
                part(play, who, each.other)
                if not play.is_hidden(each.other):
                    play.remarks.append(f"{play[each.other].name} is no longer held")
                    play.glimpsed.append(each.other)


def part(play: Play, who: str, other: str) -> None:
    for one, two in ((who, other), (other, who)):
        kept = tuple(each for each in play[one].conditions if not (each.name in _HOLDS and each.other == two))
        play.put(evolve(play[one], conditions=kept))


def lift(play: Play, who: str, name: str) -> bool:
    """Remove by hand."""
    lifted = play[who].condition(name)
    if lifted is None:
        return False
    if name == "Grappled":
        release(play, who)
    remove(play, who, name)
    _follow(play, who, lifted)
    play.rules.settle(play, who)
    return True


def run_out(play: Play, who: str, condition: Condition) -> None:
    character = play[who]
    character = play.put(evolve(character, conditions=tuple(c for c in character.conditions if c is not condition)))
    if not character.condition(condition.name):
        key, numbed = play.rules.nimbleness, ""
        if condition.flag("numbs") and (dots := play.rules.trait(character, key)):
            period = play.rules.house.number("paralysis_minutes") * MINUTE
            play.put(evolve(character, lost=(*character.lost, LostDots((key,) * dots, period, play.now + period))))
            numbed = f"{play.rules.labels[key]} comes back a dot every {span(period)}"
        if not condition.flag("passing"):
            told = f"{condition.name} ends for {character.name}"
            play.say("condition" if numbed else "recovery", told, [who], result=numbed)
        _follow(play, who, condition)
    play.rules.settle(play, who)


def _follow(play: Play, who: str, ended: Condition) -> None:
    if entry := ended.flag("followed_by") and play.world.find(ended.text("followed_by"), ("condition",)):
        add(play, who, evolve(of(play, entry), source=ended.name))
        play.say("condition", f"{entry.name} sets in for {play[who].name}", [who])


def _ending_by(play: Play, time: int, point: Point | None) -> list[tuple[str, Condition]]:
    """The conditions whose last round begins by a time, and whose point in it is not after this one."""
    due = [who for who, first in play.world.dues.items() if first <= time + 1 and who not in play.touched]
    return [
        (character.id, each)
        for character in (*map(play.world.characters.__getitem__, due), *play.touched.values())
        for each in character.conditions
        if each.point and each.until is not None and each.until <= time and (point is None or each.point <= point)
        if not character.dead and ("character", character.id) not in play.changes
    ]


def reach_point(play: Play, point: Point) -> None:
    """End what began at or before this point in the order and is in its last round."""
    for who, condition in _ending_by(play, play.now, point):
        run_out(play, who, condition)


def leave_order(play: Play, end: int) -> None:
    """Time is about to jump with nobody taking turns, so the clock alone must end what is due on the way."""
    for who, ending in _ending_by(play, end, play.encounter.point if play.encounter else None):
        freed = tuple(evolve(each, point=None) if each is ending else each for each in play[who].conditions)
        play.put(evolve(play[who], conditions=freed))
