"""Defense, and how it wears down through a round."""

from gloaming.rules import acting, attacks
from gloaming.rules.action import Action, Modifier
from gloaming.rules.character import Character
from gloaming.rules.fields import Field
from gloaming.rules.play import Play
from gloaming.rules.ruleset import Ruleset
from gloaming.rules.values import Refused, evolve

DEFEND = Field(
    "defend", "Target spends Willpower", per_target=True, spends="willpower", hint="+2 Defense against this."
)


def defense_lines(rules: Ruleset, character: Character) -> list[Modifier]:
    dexterity, wits = rules.trait(character, "dexterity"), rules.trait(character, "wits")
    lines = [("Lower of Dexterity and Wits", min(dexterity, wits))]
    if (armor := character.armor) and armor.number("defense"):
        lines.append((armor.name, armor.number("defense")))
    return lines


def defense_of(rules: Ruleset, character: Character) -> int:
    if "defense" in character.overrides:
        return character.overrides["defense"]
    return max(0, sum(number for _, number in defense_lines(rules, character)))


def spend_willpower(play: Play, who: str, *, once: bool = True) -> None:
    if once and play.turn(who).willpower:
        raise Refused(f"{play[who].name} has already spent Willpower this round.")
    acting.spend(play, who, "willpower")
    if once:
        play.put_turn(who, evolve(play.turn(who), willpower=True))


def _dodge(rules: Ruleset, character: Character, defense: int) -> Modifier:
    options = [("Dodge", defense)]
    for merit, skill in (("Brawling Dodge", "brawl"), ("Weaponry Dodge", "weaponry")):
        if character.merit(merit.lower()):
            options.append((merit, rules.trait(character, skill)))
    return max(options, key=lambda option: option[1])


def meet(play: Play, action: Action, target: str, *, unarmed: bool) -> list[Modifier]:
    """The dice that a target's Defense takes off one attack. Meeting it wears that Defense down."""
    victim, turn = play[target], play.turn(target)
    reason = attacks.defenseless(play, victim)
    if not reason and (turn.reckless or action.flag("unaware")):
        reason = "All-out attack or charge" if turn.reckless else "Unaware"
    if reason:
        if action.flag("defend"):
            raise Refused(f"{victim.name} has no Defense to add Willpower to.")
        return [(f"No Defense: {reason.lower()}", 0)]
    total = defense_of(play.rules, victim)
    lines = [("Defense", -total)]
    if victim.conditions and victim.condition("Dodging"):
        label, bonus = _dodge(play.rules, victim, total)
        lines.append((label, -bonus))
        total += bonus
    if unarmed and (held := victim.wielded) and held.number("fends"):
        lines.append((f"Kept off by {held.name}", -held.number("fends")))
        total += held.number("fends")
    if worn := min(total, turn.defended):
        lines.append(("Defense already used", worn))
    play.put_turn(target, evolve(turn, defended=turn.defended + 1))
    if action.flag("defend"):
        spend_willpower(play, target)
        lines.append(("Target's Willpower", -2))
    if victim.conditions:
        attacks.lose_aim(play, target)
    return lines
