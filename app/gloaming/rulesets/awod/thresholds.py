"""How many hits an attack needs."""

from gloaming.rules import attacks, conditions
from gloaming.rules.action import Action, Modifier
from gloaming.rules.attacks import Arms
from gloaming.rules.character import Character
from gloaming.rules.fields import Field, choices
from gloaming.rules.items import Item
from gloaming.rules.play import Play
from gloaming.rules.ruleset import Ruleset
from gloaming.rules.values import Refused, evolve
from gloaming.rulesets.awod.ranges import ADJACENT, BAND_NAMES, BANDS, NEAR, SHORT, WAY_OUT, pace_of

COVER = Field(
    "cover",
    "Cover",
    "choice",
    choices=choices(("basic", "heavy"), "No cover"),
    per_target=True,
    main=True,
    stays="with_target",
)


def combat_of(rules: Ruleset, character: Character) -> int:
    pool = character.overrides.get("pool")
    return rules.trait(character, "combat") if pool is None else pool // 2


def guard_of(rules: Ruleset, character: Character) -> int:
    """The threshold to hit them when Adjacent and resisting."""
    if "guard" in character.overrides:
        return character.overrides["guard"]
    dice = character.overrides.get("pool")
    return ((rules.trait(character, "agility") + rules.trait(character, "combat") if dice is None else dice) + 1) // 2


def adjacent_line(play: Play, action: Action, target: str) -> Modifier:
    """A target resists only so many attackers in a round, so this also counts the attacker among them."""
    victim, turn = play[target], play.turn(target)
    attackers = turn.attackers
    if action.by not in attackers:
        attackers = (*attackers, action.by)
        play.put_turn(target, evolve(turn, attackers=attackers))
    reason = attacks.defenseless(play, victim)
    if not reason and action.flag("unaware"):
        reason = "Unaware"
    if not reason and attackers.index(action.by) > combat_of(play.rules, victim):
        reason = "Outnumbered"
    return (f"Adjacent, {reason.lower()}", 0) if reason else ("Adjacent and resisting", guard_of(play.rules, victim))


def crowding(play: Play, action: Action, target: str) -> list[Modifier]:
    """Allies in the same beating get in each other's way."""
    allies = action.number("allies")
    if not allies:
        others = [who for who in play.turn(target).attackers if who != action.by]
        if len(others) and play.encounter and (own := play.encounter.combatant(action.by)):
            others = [who for who in others if (each := play.encounter.combatant(who)) and each.side == own.side]
        allies = max(len(others), len(action.names("with")))
    excess = allies and allies - combat_of(play.rules, play[action.by])
    return [("Allies in the way", -excess)] if excess > 0 else []


def strength_needed(rules: Ruleset, weapon: Item, one_hand: bool) -> int:
    needed = weapon.number("strength")
    if one_hand and not weapon.flag("unarmed"):
        needed += {"L": 2, "H": rules.house.number("huge_one_hand")}.get(weapon.text("size"), 1)
    return needed


def strength_short(play: Play, character: Character, weapon: Item, one_hand: bool) -> int:
    return max(0, strength_needed(play.rules, weapon, one_hand) - play.rules.strength_for_gear(character))


def throw_reach(rules: Ruleset, character: Character, weapon: Item, one_hand: bool = False) -> int:
    return NEAR if strength_needed(rules, weapon, one_hand) > rules.strength_for_gear(character) else SHORT


def weapon_lines(play: Play, action: Action, arms: Arms, band: int) -> list[Modifier]:
    """Reach, accuracy and Strength."""
    weapon, lines = arms.weapon, []
    short = strength_short(play, play[action.by], weapon, action.flag("one_hand"))
    if arms.ranged:
        reach = (
            throw_reach(play.rules, play[action.by], weapon, action.flag("one_hand"))
            if arms.thrown
            else BANDS.index(weapon.text("reach"))
        )
        if band > reach:
            raise Refused(f"Too far: the {weapon.name} reaches only to {BAND_NAMES[reach]} range.")
    if weapon.kind == "ranged":
        accurate, silenced = BANDS.index(weapon.text("accurate")), play.rules.is_silenced(weapon)
        if band > max(ADJACENT, accurate - silenced):
            lines.append(("Past accurate range, silenced" if band <= accurate else "Past accurate range", 1))
    if short:
        lines.append(("Too weak", short))
    return lines


def cover_of(play: Play, action: Action, target: str) -> int:
    """1 for basic and 2 for heavy."""
    cover = {"basic": 1, "heavy": 2}.get(action.text("cover"), int(action.flag("living_cover")))
    if play[target].conditions and (taken := play[target].condition("In Cover")):
        cover = max(cover, min(2, taken.level))
    return cover


def cover_lines(play: Play, action: Action, weapon: Item, target: str) -> list[Modifier]:
    cover = cover_of(play, action, target)
    if not cover:
        return []
    if weapon.flag("ignores_cover"):
        return [(f"{weapon.name} ignores cover", 0)]
    lines = [("Heavy cover" if cover == 2 else "Living cover" if action.flag("living_cover") else "Basic cover", cover)]
    if weapon.flag("automatic"):
        lines.append(("Doubled by automatic fire", cover))
    return lines


def dodge_lines(play: Play, action: Action, victim: Character) -> list[Modifier]:
    if attacks.helpless(play, victim) or conditions.first(victim, "held"):
        return []
    hits = max((each.hits for each in victim.conditions if each.name == "Dodging"), default=0)
    bonus = hits - 1 - action.flag("unaware")
    return [("Dodging", bonus)] if bonus > 0 else []


def range_lines(play: Play, action: Action, arms: Arms, target: str, band: int) -> list[Modifier]:
    """Everything but cover and the weapon's own shortcomings."""
    victim, attacker = play[target], play[action.by]
    if action.flag("spray"):
        return [
            (f"Spray-n-Pray, {BAND_NAMES[band]}", 1 if band <= SHORT else 3 if band == WAY_OUT else 5),
            *dodge_lines(play, action, victim),
        ]
    lines = [adjacent_line(play, action, target) if band == ADJACENT else (f"{BAND_NAMES[band]} range", band)]
    if band and (steps := attacks.aim_steps(attacker, arms.item)):
        scoped = band <= SHORT or action.flag("scope") or arms.weapon.flag("scope")
        lines.append(("Aim", -min(band, steps)) if scoped else ("Aim needs a scope this far", 0))
    if arms.ranged and (pace := pace_of(play, action.by)) and pace.dice:
        lines.append(("Shooting on the move", 1))
    if action.flag("fast_target") or (arms.ranged and (pace := pace_of(play, target)) and pace.running):
        lines.append(("Fast target", 1))
    if (tiny := victim.traits.get("tiny")) and band > (NEAR if tiny > 2 else SHORT):
        lines.append(("Tiny target", 1))
    if victim.conditions:
        if band > NEAR and victim.condition("Prone"):
            lines.append(("Prone target", 1))
        lines += dodge_lines(play, action, victim)
        conditions.remove(play, target, "Feinted")
    return lines
