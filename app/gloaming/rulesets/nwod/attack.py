"""Attacks: one pool, less Defense and armor, and each success is a point of damage."""

from typing import NamedTuple

from gloaming.rules import acting, attacks, blows, conditions, effects, trials
from gloaming.rules.action import Action, Modifier, Verb, line_if_any
from gloaming.rules.attacks import Arms
from gloaming.rules.blows import Blow
from gloaming.rules.character import Character
from gloaming.rules.dice import Roll
from gloaming.rules.encounter import between
from gloaming.rules.fields import Choice, Field, choices
from gloaming.rules.items import Item
from gloaming.rules.play import Play
from gloaming.rules.ruleset import Band, Ruleset
from gloaming.rules.values import Refused, Values, evolve, fold
from gloaming.rules.wording import title
from gloaming.rulesets.nwod import defense


class _Burst(NamedTuple):
    dice: int
    shots: int
    most_targets: int


_CALLED_SHOTS = {"torso": -1, "limb": -2, "head": -3, "hand": -4, "heart": -4, "eye": -5}
_BURSTS = {"short": _Burst(1, 3, 1), "medium": _Burst(2, 10, 3), "long": _Burst(3, 20, 1000)}
_RANGE_PENALTIES = {"Short": 0, "Medium": -2, "Long": -4}
_STAKING = 3
MOST_AIM = 3
RESIST_VENOM = Field(
    "resist_venom",
    "Target spends Willpower on the toxin",
    per_target=True,
    when="venomous",
    spends="willpower",
    hint="+2 to resist it, if the weapon wounds.",
)
CONCEALMENT = Field(
    "concealment", "Concealment", "number", high=3, per_target=True, main=True, stays="with_target", hint="From 1 to 3."
)


def range_bands(rules: Ruleset, character: Character, weapon: Item) -> list[Band]:
    if weapon.kind == "ranged":
        reaches = [weapon.length(key) for key in ("short", "medium", "long")]
    else:
        traits = sum(rules.trait(character, key) for key in ("strength", "dexterity", "athletics"))
        short = max(1, traits - weapon.number("size")) * (2 if weapon.flag("aerodynamic") else 1)
        reaches = [short, 2 * short, 4 * short]
    bands = [Band(*each) for each in zip(_RANGE_PENALTIES, reaches, strict=True)]
    return [*bands, Band("Chance die", reaches[2] * rules.house.number("chance_range"))]


def range_penalty(play: Play, who: str, weapon: Item, distance: float) -> list[Modifier] | None:
    """None past long range, where only a chance die is left."""
    if weapon.kind == "ranged" and distance <= weapon.length("short"):
        return []
    bands = range_bands(play.rules, play[who], weapon)
    band = next((each for each in bands if distance <= each.reach), None)
    if band is None:
        raise Refused(f"The {weapon.name} carries {bands[-1].reach:g} yd at most, not {distance:g}.")
    penalty = _RANGE_PENALTIES.get(band.label)
    return None if penalty is None else line_if_any(f"{band.label} range", penalty)


def traits_for(character: Character, weapon: Item, thrown: bool = False) -> tuple[str, str]:
    if thrown:
        return "dexterity", "athletics"
    if weapon.kind == "ranged":
        return weapon.text("attribute") or "dexterity", weapon.text("skill") or "firearms"
    skill = weapon.text("skill") or ("brawl" if weapon.flag("unarmed") else "weaponry")
    return weapon.text("attribute") or ("dexterity" if _finesse(character, weapon) else "strength"), skill


def _finesse(character: Character, weapon: Item) -> bool:
    """The merit names its weapon in brackets; if it does not, it is the first melee weapon carried."""
    if not character.merit("fighting finesse"):
        return False
    named = [fold(name.partition("(")[2].rstrip(")")) for name in character.merits if "finesse" in fold(name)]
    if any(named):
        return fold(weapon.name) in named or weapon.id.partition(":")[2] in named
    first = next((item for item in character.gear if item.kind == "melee"), weapon)
    return first.name == weapon.name and not weapon.flag("unarmed")


def weapon_lines(play: Play, action: Action, arms: Arms) -> list[Modifier]:
    rules, attacker, weapon = play.rules, play[action.by], arms.weapon
    again = f" ({weapon.text('again')}-again)" if weapon.flag("again") else ""
    lines = [(weapon.name + again, weapon.number("damage"))] if again or weapon.flag("damage") else []
    lines += arms.bonus
    strength = rules.strength_for_gear(attacker)
    if strength < weapon.number("strength") + (weapon.flag("two_hands") and action.flag("one_hand")):
        lines.append(("Too weak for the weapon", -1))
    if not arms.ranged and (armor := attacker.armor) and strength < armor.number("strength"):
        lines.append(("Too weak for the armor", -rules.house.number("heavy_armor")))
    if weapon.flag("improvised") or action.flag("improvised"):
        lines.append(("Improvised", -1))
    if action.flag("offhand"):
        lines.append(("Offhand, Ambidextrous", 0) if attacker.merit("ambidextrous") else ("Offhand", -2))
    return lines


def armor_against(victim: Character, weapon: Item) -> list[Modifier]:
    armor = victim.armor
    if armor is None:
        return []
    return effects.armor_lines(
        armor.name, armor.number("ballistic" if weapon.kind == "ranged" else "general"), weapon.effects, -1
    )


def wound_for(play: Play, weapon: Item, victim: Character, armor: Item | None) -> str:
    wound, gun = weapon.text("wound"), weapon.kind == "ranged"
    if victim.tags:
        if weapon.text("material") == "silver" and victim.has_tag("werewolf"):
            wound = "aggravated"
            play.explain_wound("silver against a werewolf")
        elif gun and wound == "lethal" and not weapon.flag("bow") and victim.has_tag("vampire"):
            wound = "bashing"
            play.explain_wound("bullets against a vampire")
    if weapon.effects:
        wound = effects.wound_type(play, weapon.effects, victim, wound)
    stopped = armor and armor.flag("bulletproof") and effects.piercing(weapon.effects) <= armor.number("ballistic")
    if gun and stopped and wound == "lethal" and traits_for(victim, weapon)[1] == "firearms":
        wound = "bashing"
        play.explain_wound("bulletproof armor")
    return wound


def _stance(play: Play, action: Action, arms: Arms) -> list[Modifier]:
    """All-out attack, charge, aim and bursts: what holds for every target."""
    attacker, lines, burst = play[action.by], [], action.text("burst")
    if action.flag("all_out") or action.flag("charge"):
        turn = play.turn(action.by)
        if arms.ranged:
            raise Refused("Only close combat can be all-out or a charge.")
        if turn.defended:
            raise Refused(f"{attacker.name} has used Defense this round, and cannot give it up now.")
        play.put_turn(action.by, evolve(turn, reckless=True))
        if action.flag("all_out"):
            lines.append(("All-out attack", 2))
        if action.flag("charge"):
            lines.append(("Charge", 0))
    if (steps := attacks.aim_steps(attacker, arms.item)) and (not burst or play.rules.house.flag("aimed_bursts")):
        lines.append(("Aim", min(steps, MOST_AIM)))
    if burst:
        lines.append((f"{title(burst)} burst", _BURSTS[burst].dice))
    if len(action.targets) > 1:
        lines.append((f"{len(action.targets)} targets", -len(action.targets)))
    if (own := action.number("own_concealment")) > 1:
        lines.append(("Firing from concealment", 1 - own))
    if avoided := action.number("avoided"):
        lines.append(("Shooting into a melee", -2 * avoided))
    return lines


def _with_bystanders(play: Play, action: Action, arms: Arms) -> Action:
    burst, encounter = action.text("burst"), play.encounter
    if burst and not arms.weapon.flag("bursts"):
        raise Refused(f"The {arms.weapon.name} cannot fire bursts.")
    most = _BURSTS[burst].most_targets if burst else 1
    if len(action.targets) > most:
        raise Refused(
            f"A {burst} burst takes {most} at most." if burst else "Several targets need a medium or long burst."
        )
    if most == 1 or encounter is None or not action.flag("bystanders"):
        return action
    near = [
        each.id
        for each in encounter.combatants
        if each.id != action.by and not play[each.id].dead
        if any((d := encounter.distance(each.id, who)) is not None and d <= 1 for who in action.targets)
    ]
    near += [other for who in action.targets for other in conditions.partners(play[who]) if other != action.by]
    return evolve(action, targets=tuple(dict.fromkeys([*action.targets, *near])))


def _situation(play: Play, action: Action, arms: Arms, target: str, distance: float) -> list[Modifier]:
    victim, lines = play[target], []
    if spot := action.text("called_shot"):
        lines.append((f"Called shot: {spot}", _CALLED_SHOTS[spot]))
    if action.flag("killing_blow"):
        return lines
    if concealment := action.number("concealment"):
        lines.append(("Concealment", -concealment))
    if victim.conditions and victim.condition("Prone"):
        lines.append(("Prone target", -2 if arms.ranged and distance > 1 else 2))
    if arms.weapon.kind != "ranged" or distance <= play.rules.reach:
        lines += defense.meet(play, action, target, unarmed=arms.weapon.flag("unarmed"))
    elif action.flag("defend"):
        raise Refused("Defense does not count against a shot from this far.")
    return lines


def _blow(play: Play, action: Action, arms: Arms, target: str, stance: list[Modifier]) -> Blow:
    weapon, who = arms.weapon, action.by
    distance = attacks.engage(play, action, arms, target)
    if killing := action.flag("killing_blow"):
        attacks.check_killing_blow(play, target)
    if (bare := action.flag("unarmored_spot")) and not action.flag("called_shot"):
        raise Refused("Finding an unarmored spot needs a called shot.")
    ranging = range_penalty(play, who, weapon, distance) if arms.ranged else []
    lines = [*weapon_lines(play, action, arms), *stance, *(ranging or ())]
    durability, armor = action.number("durability"), [] if bare else armor_against(play[target], weapon)
    if not durability:
        lines += _situation(play, action, arms, target, distance) + armor
    roll = trials.action_roll(
        play, action, "attack", *traits_for(play[who], weapon, arms.thrown), lines, against=target
    )
    if weapon.flag("again"):
        roll = roll._replace(again=min(roll.again, int(weapon.text("again"))))
    if ranging is None:
        roll = roll._replace(dice=0)
        play.remarks.append("past long range: a chance die")
    if killing and roll.fixed is None:
        roll = roll._replace(fixed=max(0, roll.dice))
    wound = wound_for(play, weapon, play[target], None if bare else play[target].armor)
    burst = action.text("burst")
    story = attacks.story(play, action, arms, target, shoots=f"fires a {burst} burst" if burst else "shoots")
    blow = Blow(target, weapon.name, story, wound, successes, strike=roll, effects=weapon.effects, by=who)
    blow.head, blow.sighting = action.text("called_shot") == "head", attacks.sighting(play, who)
    if durability:
        _through_cover(play, action, blow, armor)
    return blow


def successes(hits: int) -> int | None:
    return hits if hits > 0 else None


def _through_cover(play: Play, action: Action, blow: Blow, armor: list[Modifier]) -> None:
    piercing = blow.effects if play.rules.house.flag("piercing_cover") else ()
    lines = effects.armor_lines("Durability", action.number("durability"), piercing, 1)
    durability = play.tally(blow.by, "cover", lines, "Stops", blow.victim)
    less = play.tally(blow.by, "through_cover", armor, against=blow.victim)
    blow.force = lambda hits: successes(hits - durability)
    blow.through = lambda dice: Roll(blow.by, "through_cover", dice + less, 1)
    blow.miss = "The cover holds"


def _afterwards(play: Play, action: Action, arms: Arms, blow: Blow, landing: blows.Landing) -> None:
    if blow.through and (broken := blow.force(landing.hits)):
        structure = action.number("structure") or action.number("durability") + play.rules.house.number("cover_size")
        left = f"{structure - broken} left" if structure > broken else "It is destroyed"
        play.say("action", f"The cover loses {broken} Structure", (blow.by, blow.victim), result=left)
    if arms.weapon.flag("stakes") and action.text("called_shot") == "heart" and (landing.amount or 0) >= _STAKING:
        play.say("harm", f"The {arms.weapon.name} pierces {play[blow.victim].name}'s heart", [blow.victim])


def strike(play: Play, action: Action) -> None:
    arms = attacks.take_up(play, action)
    acting.act(play, action.by)
    if play[action.by].condition("Grappled"):
        play.remarks.append("while grappling")
    aimed_at, action = action.targets, _with_bystanders(play, action, arms)
    burst = action.text("burst")
    used = attacks.fire(play, action.by, arms.item, _BURSTS[burst].shots if burst else 1)
    stance = _stance(play, action, arms)
    for target, shot in attacks.shots(play, action):
        bystander = target not in aimed_at
        shield = play[target].condition("Shielded") if arms.ranged and play[target].conditions else None
        if shield and shield.other not in ("", action.by) and not shot.flag("called_shot"):
            holder = "someone" if play.is_hidden(target) else play[target].name
            play.remarks.append(f"{holder} is using {play[shield.other].name} as a shield")
            target = shield.other
        blow = _blow(play, shot, arms, target, stance)
        if bystander and play.log:
            blow.story = f"{play[action.by].name}'s burst also catches {play[target].name}"
        _afterwards(play, shot, arms, blow, blows.deliver(play, blow))
    attacks.put_away(play, action, arms, used)


def _in_a_melee(play: Play, shooter: str, target: str) -> bool:
    """In a hold with someone else, or on the board within reach of the shooter's ally."""
    if any(other != shooter for other in conditions.partners(play[target])):
        return True
    if not (fight := play.encounter) or not (own := fight.combatant(shooter)) or not (aim := fight.combatant(target)):
        return False
    allies = (each for each in fight.combatants if each.side == own.side and each.id not in (shooter, target))
    near = (each for each in allies if each.place and aim.place and between(each.place, aim.place) <= play.rules.reach)
    return any(not play.rules.track.down(play[each.id]) for each in near)


def is_venomous(play: Play, weapon: Item) -> bool:
    return any(play.world.find(each.text("poison"), ["toxin"]) for each in weapon.effects if each.kind == "venom")


def _circumstances(play: Play, action: Action, weapon: Item) -> set[str]:
    words = {
        "two_hands": weapon.flag("two_hands"),
        "bursts": weapon.flag("bursts"),
        "venomous": is_venomous(play, weapon),
        "spraying": action.text("burst") in ("medium", "long"),
        "scrum": any(_in_a_melee(play, action.by, who) for who in action.targets),
        "called": action.flag("called_shot"),
        "covered": action.flag("durability") or any(action.at(who).flag("durability") for who in action.targets),
    }
    return {word for word, holds in words.items() if holds}


def attack_verb(rules: Ruleset) -> Verb:
    spots = (Choice("", "No called shot", "none"), *choices(_CALLED_SHOTS))
    bursts = (Choice("", "Single shot", "none"), *(Choice(key, f"{title(key)} burst") for key in _BURSTS))
    costs = " ".join(f"{title(key)}: +{burst.dice}, for {burst.shots} shots." for key, burst in _BURSTS.items())
    first = (
        evolve(CONCEALMENT, when="ranged"),
        Field("burst", "Burst", "choice", choices=bursts, when="bursts", main=True, needs_weapon=True, hint=costs),
        Field(
            "all_out", "All-out", when="melee", maneuver=True, hint="+2 dice, and no Defense for the rest of the round."
        ),
        Field("charge", "Charge", when="far", stays="never", hint="Moves twice Speed, and gives up Defense."),
        Field("called_shot", "Called shot", "choice", choices=spots, main=True),
    )
    rarer = (
        defense.DEFEND,
        RESIST_VENOM,
        Field("unarmored_spot", "Unarmored spot", when="called", hint="The called shot ignores armor."),
        Field(
            "unaware", "Target is unaware", main_when="one_target", per_target=True, stays="never", hint="No Defense."
        ),
        Field("offhand", "Offhand", stays="with_weapon"),
        Field("improvised", "Improvised", when="armed"),
        Field(
            "bystanders",
            "Hits bystanders",
            default=True,
            when="spraying",
            hint="Anyone within a yard of a target, or in a hold with one.",
        ),
        Field(
            "avoided",
            "Fighters avoided",
            "number",
            when="ranged",
            main_when="scrum",
            hint="Shooting into a melee: −2 for each.",
        ),
        Field("own_concealment", "Shooter's concealment", "number", high=3, when="ranged"),
        Field("durability", "Full cover's Durability", "number", per_target=True, when="ranged"),
        Field("structure", "Its Structure", "number", per_target=True, when="covered", hint="0 is Durability + Size."),
    )
    verb = attacks.attack_verb(rules, strike, first, rarer, _circumstances, lambda *wielding: traits_for(*wielding)[1])
    fields = tuple(evolve(each, when="two_hands") if each.key == "one_hand" else each for each in verb.fields)

    def suggest(play: Play, action: Action) -> Values:
        values = verb.suggest(play, action) if verb.suggest else {}
        if len(action.targets) > 1 and attacks.weapon_of(play, action).flag("bursts"):
            values["burst"] = next(key for key, burst in _BURSTS.items() if burst.most_targets >= len(action.targets))
        return values

    return evolve(verb, fields=fields, suggest=suggest)
