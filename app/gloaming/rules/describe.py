"""Characters and catalog entries in plain words."""

from typing import NamedTuple

from gloaming.rules import conditions, healing
from gloaming.rules.character import Character, Condition
from gloaming.rules.courses import Tone
from gloaming.rules.dice import Dice, Die, Faces, PlainDie, Roll, ThrowKey
from gloaming.rules.effects import EFFECTS
from gloaming.rules.items import Item
from gloaming.rules.play import Play
from gloaming.rules.ruleset import Ruleset
from gloaming.rules.wording import count, plural, span
from gloaming.rules.world import World

BORROWED = "This comes from another game, so its use here is a ruling."


class Badge(NamedTuple):
    text: str
    tone: Tone
    tip: str = ""
    condition: str = ""
    """The name to remove it by, if it is a condition."""


def badges(rules: Ruleset, character: Character, now: int) -> list[Badge]:
    status, found = rules.track.status(character), []
    if character.dead:
        return [Badge("Dead", "harm")]
    if character.dying_until is not None:
        left = span(rules.track.time_to_live(character, now))
        found.append(Badge(f"Dying · {left}", "harm", rules.track.dying_outlook(character, now)))
        if not rules.track.down(character):
            found.append(Badge("Still up", "condition", rules.track.explain_penalty(character)))
    elif status == "incapacitated":
        found.append(Badge("Incapacitated", "harm"))
    if mortality := rules.track.mortality(character):
        found.append(
            Badge(mortality.capitalize(), "harm", "Each wound on a full track counts, and the last one kills.")
        )
    for course in character.courses:
        rule = rules.courses[course.kind]
        if brief := rule.brief(rules, course, now):
            found.append(Badge(brief, rule.tone, rule.outlook(rules, course, now)))
    counted = conditions.in_force(character)
    for each in character.conditions:
        tip = explain_condition(rules, each)
        if each.source:
            tip.append(f"From {each.source}.")
        if each not in counted:
            tip.append("A higher or suspending condition is in force instead.")
        text = " · ".join(filter(None, (conditions.label(each), _left(rules, each, now))))
        found.append(Badge(text, "condition", " ".join(tip), each.name))
    return found


def _left(rules: Ruleset, condition: Condition, now: int) -> str:
    if condition.since > now:
        return "next round"
    if condition.until is None:
        return ""
    return span(condition.until - now, rules.round_seconds) if condition.until > now else "ends this round"


def explain_condition(rules: Ruleset, condition: Condition) -> list[str]:
    values = {
        key: conditions.amount(condition, key) if type(value) is int else value
        for key, value in condition.values.items()
    }
    return rules.kinds["condition"].explain(Item(condition.name, "condition", values))


def outlook(rules: Ruleset, character: Character, now: int) -> list[tuple[str, str]]:
    """What is still due, and when each wound and lost dot will be back, as headings and their text."""
    if character.dead:
        return []
    rows = []
    if character.dying_until is not None:
        hastened = any(each.kind == "continuous" for each in character.courses)
        rows.append(("Dying", rules.track.dying_outlook(character, now) + ", and sooner from what follows" * hastened))
    rows += [(each.name, rules.courses[each.kind].outlook(rules, each, now)) for each in character.courses]
    for lost in character.lost:
        for key in dict.fromkeys(lost.attributes):
            times = [lost.due - now + i * lost.period for i, each in enumerate(lost.attributes) if each == key]
            rows.append((f"{rules.labels[key]} returns", _in(times)))
    if character.dying_until is None:
        healings = healing.healing_times(rules, character, now)
        rest = "" if rules.track.mends(character, False) else " of rest"
        for index, name in enumerate(rules.track.names):
            if times := [time for wound, time in healings if wound == index]:
                told = _so_many_in(times, character.wounds[index], rules.track.mends_by)
                rows.append((f"{name.capitalize()} {rules.track.heals}", told + rest))
    return rows


def _in(times: list[int]) -> str:
    spans = [span(time) for time in times]
    return "in " + ", ".join(spans if len(spans) <= 5 else [*spans[:3], "…", spans[-1]])


def _so_many_in(times: list[int], marked: int, at_once: int) -> str:
    """Where several marks heal at once, the first and the last time say how many."""
    if at_once == 1 or marked == 1:
        return _in(times)
    last = f"{'both' if marked == 2 else f'all {marked}'} in {span(times[-1])}"
    return last if len(times) == 1 else f"{at_once} in {span(times[0])}, {last}"


class InitiativeRoll(NamedTuple):
    words: str
    """Such as `d10 + 8` or `6 dice`."""
    counted: str
    """What the score is, such as `total` or `hits`."""
    bonus: int
    low: int
    high: int

    @property
    def span(self) -> str:
        return f"{self.low} to {self.high}".replace("-", "−")


class _NamedDice(Dice):
    """Throws nothing, and keeps what it was asked to throw."""

    asked: tuple[Die, Roll]

    def result(self, die: Die, roll: Roll, key: ThrowKey) -> tuple[int, Faces]:
        self.asked = die, roll
        return 0, ()


def initiative_roll(world: World, who: str) -> InitiativeRoll:
    dice = _NamedDice()
    bonus = world.ruleset.initiative(Play(world, dice, narrate=False), who)
    bonus += conditions.total(world.characters[who], "initiative")
    die, roll = dice.asked
    plain, results = isinstance(die, PlainDie), die.chances(roll)
    words = f"d{die.sides}" if plain else count(max(0, roll.dice), "die")
    words += f" {'+' if bonus > 0 else '−'} {abs(bonus)}" if bonus else ""
    counted = "total" if plain else plural(die.hit)
    return InitiativeRoll(words, counted, bonus, min(results) + bonus, max(results) + bonus)


def kind_names(rules: Ruleset, kind: str) -> tuple[str, ...]:
    """What a search may call a kind. A toxin is a poison too."""
    return (rules.kinds[kind].plural, *(["Poisons"] if kind in rules.poison_kinds else []))


def effect_names(rules: Ruleset, item: Item) -> list[str]:
    return [EFFECTS[effect.kind].name(rules, effect) for effect in item.effects]


def explain(rules: Ruleset, item: Item) -> list[str]:
    """A catalog entry or carried item, one sentence or two to a line."""
    lines = [item.notes] if item.notes else []
    lines += rules.kinds[item.kind].explain(item)
    for effect in item.effects:
        rule = EFFECTS[effect.kind]
        lines.append(f"{rule.name(rules, effect)}. {rule.explain(rules, effect)}")
    if item.kind in rules.borrowed or item.id in rules.borrowed:
        lines.append(BORROWED)
    elif item.effects and "effects" in rules.borrowed:
        lines.append("Special effects come from another game, so their use here is a ruling.")
    if item.kind == "ranged" and item.fired and (shots := rules.magazine(item)):
        lines.append(f"{max(0, shots - item.fired)} of {shots} shots left.")
    return lines
