"""Attacks: hits against a threshold, then Damage and net hits against soak."""

from gloaming.rules import acting, attacks, blows, conditions, distances, effects, trials
from gloaming.rules.action import Action, Modifier, Verb
from gloaming.rules.attacks import Arms
from gloaming.rules.blows import Blow, Landing
from gloaming.rules.dice import Roll
from gloaming.rules.fields import Choice, Field
from gloaming.rules.items import Item
from gloaming.rules.kinds import material_field
from gloaming.rules.play import Play
from gloaming.rules.ruleset import Ruleset
from gloaming.rules.values import Refused, evolve
from gloaming.rules.wording import count
from gloaming.rulesets.awod import ranges, soak, thresholds
from gloaming.rulesets.awod.ranges import ADJACENT

COMPLEX = 2
SHELLS = {"salt": "Astral", "sand": "Infernal", "grain": "Orphic"}
THROWING_DICE = {"S": 1, "M": 2, "L": 4, "H": 6}
AUTOMATIC_DICE = 3
_SPRAY_DICE = 4


def traits_for(weapon: Item, thrown: bool = False) -> tuple[str, str]:
    usual = "agility" if thrown or weapon.kind == "ranged" else "strength"
    return weapon.text("attribute") or usual, weapon.text("skill") or "combat"


def _roll(play: Play, action: Action, arms: Arms, target: str, band: int) -> Roll:
    weapon, lines = arms.weapon, []
    if action.flag("spray"):
        lines = [("Spray-n-Pray", _SPRAY_DICE), *trials.other_dice(action)]
        again, rote = play.rules.boost(play, action, lines)
        return Roll(action.by, "attack", play.tally(action.by, "attack", lines, against=target), 0, again, rote)
    if weapon.flag("automatic") and weapon.text("material") not in SHELLS:
        lines.append(("Automatic fire", AUTOMATIC_DICE))
    if arms.thrown:
        lines.append(("Size of what is thrown", THROWING_DICE.get(weapon.text("size"), 0)))
    if action.flag("called_shot"):
        lines.append(("Head shot", -3))
    if band == ADJACENT and not action.flag("killing_blow"):
        lines += thresholds.crowding(play, action, target)
        if play[target].conditions and play[target].condition("Prone"):
            lines.append(("Prone target", 2))
    traits = traits_for(weapon, arms.thrown)
    return trials.action_roll(play, action, "attack", *traits, lines, against=target, melee=not arms.ranged)


def damage_lines(play: Play, arms: Arms) -> list[Modifier]:
    weapon, damage = arms.weapon, arms.weapon.number("damage")
    lines = [(weapon.name, damage), *arms.bonus]
    if arms.thrown and damage > 1 and not weapon.flag("throwing"):
        lines.append(("Not made for throwing", 1 - damage))
    if play.rules.is_silenced(weapon):
        lines.append(("Silencer", -1))
    return lines


def _blow(play: Play, action: Action, arms: Arms, target: str, roll: Roll, story: str) -> Blow:
    weapon, needed = arms.weapon, roll.needed
    against = "" if action.flag("bypass_armor") else "ballistics" if weapon.kind == "ranged" else "melee"
    electric = weapon.flag("electric")
    blow, less = soak.soaked_blow(play, action, weapon, target, story, "" if electric else against)
    damage = play.tally(action.by, "damage", damage_lines(play, arms) + less, "Damage", target)
    if electric:
        immune = play[target].has_tag("insulated")
        blow.force, blow.surge = lambda hits: None if hits < needed or immune else damage, Roll(target, "surge", 1)
    else:
        blow.force = lambda hits: None if hits < needed else damage + hits - needed
    blow.strike, blow.by, blow.head = roll, action.by, action.flag("called_shot")
    return blow


def _shoot(play: Play, action: Action, arms: Arms, target: str) -> None:
    weapon, victim = arms.weapon, play[target]
    if {action.text("living_cover"), action.text("crowd")} & {action.by, target}:
        raise Refused("Living cover or a bystander must be someone other than the shooter and the target.")
    if victim.conditions and victim.condition("Disengaging") and not arms.ranged:
        action = evolve(action, values=action.values | {"distance": 0})
    band = ranges.band_at(attacks.engage(play, action, arms, target))
    if victim.conditions and victim.condition("Disengaging"):
        band = ADJACENT
    roll, own = _roll(play, action, arms, target, band), thresholds.weapon_lines(play, action, arms, band)
    cover: list[Modifier] = []
    if action.flag("killing_blow"):
        attacks.check_killing_blow(play, target)
        roll, lines = roll._replace(fixed=max(0, roll.dice)), [("Killing blow", 0)]
    else:
        cover = thresholds.cover_lines(play, action, weapon, target)
        lines = thresholds.range_lines(play, action, arms, target, band) + own + cover
    if action.flag("bypass_armor"):
        if victim.armor is None or victim.armor.flag("whole_body"):
            raise Refused(
                f"{victim.name}'s armor covers the whole body." if victim.armor else f"{victim.name} wears no armor."
            )
        lines.append(("Bypassing armor", 1))
    needed = max(0, play.tally(action.by, "threshold", lines, "Hits needed", target))
    roll = Roll(roll.who, roll.name, roll.dice, needed, roll.again, roll.rote, roll.fixed)
    blow = _blow(play, action, arms, target, roll, attacks.story(play, action, arms, target))
    blow.sighting = attacks.sighting(play, action.by)
    landing = blows.deliver(play, blow)
    if landing.amount is None:
        _stray(play, action, arms, target, landing, roll, cover)
    elif arms.thrown and thresholds.strength_short(play, victim, weapon, False) and not play[target].dead:
        effects.knock_down(play, target)
        play.say("condition", f"The weight of {weapon.name} knocks {victim.name} down", [target])


def _stray(
    play: Play, action: Action, arms: Arms, target: str, miss: Landing, roll: Roll, cover: list[Modifier]
) -> None:
    """A near miss hits living cover, and any other miss hits someone in a crowd."""
    shield, bystander = action.text("living_cover"), action.text("crowd")
    if miss.hits < 0 or not (shield or bystander):
        return
    off = {label for key, label in action.off if key == f"{action.by}/threshold/{target}"}
    bare = max(0, roll.needed - sum(number for label, number in cover if label not in off))
    victim, needed = (shield, bare) if shield and miss.hits >= bare else (bystander, miss.hits)
    if victim:
        plain = evolve(action, values={})
        story = f"The shot hits {play[victim].name} instead"
        blows.deliver(play, _blow(play, plain, arms, victim, roll._replace(needed=needed), story), miss.hits)


def _suppress_sorcery(play: Play, action: Action, arms: Arms, target: str) -> None:
    material = arms.weapon.text("material")
    if not arms.weapon.flag("smoothbore"):
        raise Refused(f"Only a smoothbore can fire {material}, and the {arms.weapon.name} is not one.")
    band = ranges.band_at(distances.distance_to(play, action, target))
    thresholds.weapon_lines(play, action, arms, band)
    hits = trials.run(play, trials.Trial(_roll(play, action, arms, target, ranges.NEAR)._replace(needed=1)))
    told = f"{play[action.by].name} fires {material} at {play[target].name}"
    result = f"{SHELLS[material]} sorcery loses {count(hits, 'hit')}"
    play.say("action", told, (action.by, target), result=result)


def strike(play: Play, action: Action, *, free: bool = False) -> None:
    who, spray = action.by, action.flag("spray")
    arms = attacks.take_up(play, action)
    if spray and not arms.weapon.flag("automatic"):
        raise Refused(f"Spray-n-Pray needs an automatic weapon, and the {arms.weapon.name} is not one.")
    if spray and (action.flag("called_shot") or action.flag("killing_blow")):
        raise Refused("Spray-n-Pray cannot be placed so finely.")
    if len(action.targets) > 1 and not spray:
        raise Refused("Several targets need Spray-n-Pray.")
    if not spray and play[who].conditions and conditions.remove(play, who, "Locked On"):
        free = True
        play.remarks.append("a reaction, from Lock On")
    acting.act(play, who, 0 if free else COMPLEX if spray else 1)
    if action.flag("pace"):
        ranges.set_pace(play, who, action.text("pace"))
    used = attacks.fire(play, who, arms.item, 1)
    if play.rules.is_silenced(used):
        worn_out = play.rules.house.number("silencer_shots")
        used = evolve(used, silenced=worn_out if used.flag("automatic") else used.silenced + 1)
        play.remarks.append("the silencer is worn out" if used.silenced == worn_out else "silenced")
    shoot = _suppress_sorcery if arms.weapon.text("material") in SHELLS else _shoot
    for target, shot in attacks.shots(play, action):
        play.remarks += ["Spray-n-Pray"] if spray else []
        shoot(play, shot, arms, target)
    attacks.put_away(play, action, arms, used)


def _circumstances(play: Play, action: Action, weapon: Item) -> set[str]:
    words = {"automatic": weapon.flag("automatic"), "aiming": bool(attacks.aim_steps(play[action.by], weapon))}
    plain = weapon.kind == "melee" and not (weapon.flag("unarmed") or weapon.flag("material"))
    banes = any(soak.banes(play[who]) for who in action.targets)
    words["baneful"] = plain and banes
    words["bane"] = banes and any(each.kind == "ammunition" for each in play[action.by].gear)
    words["at_a_player"] = any(play[who].role == "player" and play[who].traits.get("edge") for who in action.targets)
    venoms = [action.text("poison"), *(each.text("poison") for each in weapon.effects if each.kind == "venom")]
    venomous = any(venoms)
    magical = any(entry.flag("magical") for name in venoms if name and (entry := play.world.find(name, ("poison",))))
    words["potent"] = magical and bool(play.rules.trait(play[action.by], "potency"))
    words["venomous"] = venomous and any(play.rules.trait(play[who], "edge") for who in action.targets)
    return {word for word, holds in words.items() if holds}


def attack_verb(rules: Ruleset) -> Verb:
    first = (
        thresholds.COVER,
        Field(
            "spray",
            "Spray-n-Pray",
            when="automatic",
            maneuver=True,
            needs_weapon=True,
            hint="Four dice against each target. A Complex Action.",
        ),
        Field(
            "called_shot",
            "Called shot",
            "choice",
            choices=(Choice("", "No called shot", "none"), Choice("head", "Head")),
            main=True,
        ),
        evolve(material_field(), when="baneful", main=True, stays="with_weapon", needs_weapon=True),
        Field("scope", "Scope", when="aiming", stays="with_weapon", hint="Aim counts past Short range."),
    )
    rarer = (
        Field(
            "bypass_armor",
            "Bypass armor",
            when="armored",
            main=True,
            hint="+1 hit needed. Whole-body armor has no gap.",
        ),
        Field(
            "unaware",
            "Target is unaware",
            main_when="one_target",
            per_target=True,
            stays="never",
            hint="It does not resist, and a Dodge counts for less.",
        ),
        Field("fast_target", "Fast target", per_target=True),
        ranges.PACE,
        Field("living_cover", "Living cover", "character", per_target=True, when="ranged", hint="Hit by a near miss."),
        Field("crowd", "Bystander in a crowd", "character", when="ranged", extras_first=True, hint="Hit by any miss."),
        Field(
            "allies",
            "Allies in the beating",
            "number",
            when="melee",
            hint="0 counts those who have attacked this round.",
        ),
        soak.SOAK_EDGE,
        soak.SOAK_REROLL,
        Field(
            "resist_venom",
            "Target's Edge against the poison",
            main=True,
            per_target=True,
            when="venomous",
            spends="edge",
            hint="Rerolls the misses of its soak, if the weapon wounds.",
        ),
        Field(
            "potent_venom",
            "Add Potency to the poison",
            main=True,
            when="potent",
            stays="with_weapon",
            needs_weapon=True,
            hint="For a magical poison of the attacker's own making.",
        ),
        evolve(soak.SURE_HITS, when="armored"),
    )
    return attacks.attack_verb(
        rules, strike, first, rarer, _circumstances, lambda _, weapon, thrown: traits_for(weapon, thrown)[1]
    )
