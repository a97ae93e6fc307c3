"""Holds, and what can be done from them."""

from gloaming.rules import acting, attacks, blows, conditions, distances, trials
from gloaming.rules.action import Action, Modifier, Verb, line_if_any
from gloaming.rules.blows import Blow
from gloaming.rules.character import Character
from gloaming.rules.fields import Choice, Field
from gloaming.rules.items import WEAPONS, Item
from gloaming.rules.play import Play
from gloaming.rules.ruleset import Ruleset
from gloaming.rules.values import Refused, Values, evolve
from gloaming.rulesets.nwod import attack, defense

_MOVES = {
    "hold": ("Take hold", "tries to take hold of {}"),
    "break_free": ("Break free", "tries to break free of {}"),
    "damage": ("Do damage", "tries to crush {}"),
    "immobilize": ("Immobilize", "tries to immobilize {}"),
    "prone": ("Both go prone", "tries to drag {} down"),
    "draw": ("Draw a small weapon", "reaches for a weapon while grappling {}"),
    "strike": ("Strike with a weapon", "strikes {} at close quarters"),
    "turn_weapon": ("Turn their weapon", "tries to turn {}'s weapon"),
    "disarm": ("Disarm", "tries to disarm {}"),
    "shield": ("Use as a shield", "tries to use {} as a shield"),
}
_SMALL = 1


def _unopposed(play: Play, who: str) -> bool:
    """Whether all whom they hold have dropped."""
    partners = conditions.partners(play[who])
    return bool(partners) and all(play.rules.track.down(play[each]) for each in partners)


def _resistance(play: Play, action: Action, others: list[str]) -> list[Modifier]:
    if not others:
        return []
    strongest = max(others, key=lambda who: play.rules.trait(play[who], "strength"))
    lines = [(f"{play[strongest].name}'s Strength", -play.rules.trait(play[strongest], "strength"))]
    if len(others) > 1:
        lines.append(("Other holders", 1 - len(others)))
    if action.flag("defend"):
        defense.spend_willpower(play, strongest)
        lines.append(("Target's Willpower", -2))
    return lines


def _hold(play: Play, action: Action, target: str) -> tuple[int, str]:
    if target in conditions.partners(play[action.by]):
        raise Refused(f"{play[action.by].name} is already grappling {play[target].name}.")
    attacks.engage_unarmed(play, action, target)
    lines = defense.meet(play, action, target, unarmed=True)
    hits = trials.attempt(play, action, "grapple", "strength", "brawl", lines, against=target)
    if hits > 0:
        conditions.grip(play, action.by, target)
    return hits, "They grapple"


def _break_free(play: Play, action: Action) -> None:
    who = action.by
    pins = [each for each in play[who].conditions if each.name == "Immobilized"]
    holders = conditions.partners(play[who])
    if not holders and play[who].condition("Grappled"):
        # The condition was set by hand, so the targets say who has the hold.
        holders = list(action.targets)
    if not pins and not play[who].condition("Grappled"):
        raise Refused(f"{play[who].name} is not being held.")
    needed = 1
    if pins:
        to_beat = [("The pin's successes", max(each.hits for each in pins)), ("One more, to beat it", 1)]
        needed = play.tally(who, "threshold", to_beat, "Successes needed")
    lines = _resistance(play, action, holders)
    hits = trials.attempt(
        play, action, "grapple", "strength", "brawl", lines, needed=needed, against=next(iter(holders), "")
    )
    if hits >= needed:
        conditions.release(play, who)
        conditions.remove(play, who, "Grappled", "Immobilized")
    play.say(
        "action",
        f"{play[who].name} {'breaks' if hits >= needed else 'tries to break'} free",
        [who],
        figures=play.rules.die.tell(hits) + (f", and it needs {needed}" if pins else ""),
        result="" if hits >= needed else "Still held",
    )


def _small_weapon(play: Play, action: Action) -> Item:
    weapon = attacks.weapon_of(play, action)
    if weapon.number("size") > _SMALL or weapon.dropped:
        raise Refused(
            f"The {weapon.name} cannot be brought to bear in a grapple: it must be carried, and Size 1 at most."
        )
    return weapon


def _hurt(play: Play, action: Action, target: str, story: str) -> None:
    striking = action.text("move") == "strike"
    turned = play[action.by].condition("Weapon Turned")
    if striking and turned and turned.other == target and not action.flag("weapon"):
        owner, weapon = target, play.find(turned.source, WEAPONS, target)
    else:
        owner, weapon = action.by, _small_weapon(play, action) if striking else play.find(attacks.UNARMED, WEAPONS)
    if (used := attacks.fire(play, owner, weapon, 1)) is not weapon:
        attacks.keep(play, owner, used)
    if striking:
        story += f" with {play.rules.in_prose(weapon)}"
    lines = _resistance(play, action, [target]) + line_if_any(weapon.name, weapon.number("damage"))
    if play.rules.house.flag("grapple_armor"):
        lines += attack.armor_against(play[target], weapon)
    roll = trials.action_roll(play, action, "grapple", "strength", "brawl", lines, against=target)
    wound = attack.wound_for(play, weapon, play[target], play[target].armor)
    blows.deliver(
        play,
        Blow(target, weapon.name, story, wound, attack.successes, strike=roll, effects=weapon.effects, by=action.by),
    )


def _overpower(play: Play, action: Action, target: str) -> tuple[int, str]:
    who, move = action.by, action.text("move")
    weapon = _small_weapon(play, action) if move == "draw" else play[target].wielded
    if move in ("turn_weapon", "disarm") and (weapon is None or weapon.flag("unarmed")):
        raise Refused(f"{play[target].name} holds no weapon.")
    hits = trials.attempt(
        play, action, "grapple", "strength", "brawl", _resistance(play, action, [target]), against=target
    )
    if hits < 1:
        return hits, ""
    if move == "immobilize":
        conditions.grip(play, who, target)
        conditions.add(play, target, evolve(conditions.of(play, "Immobilized"), other=who, hits=hits))
        return hits, f"{play[target].name} is immobilized"
    if move == "prone":
        for each in (who, target):
            conditions.add(play, each, conditions.of(play, "Prone"))
        return hits, "Both are prone"
    if move == "shield" or weapon is None:
        conditions.add(play, who, evolve(conditions.for_rounds(play, "Shielded", 1), other=target))
        return hits, f"For a round, shots at {play[who].name} hit {play[target].name}, unless they are called shots"
    if move == "draw":
        play.put(evolve(play[who], in_hand=weapon.name))
        return hits, f"{weapon.name} is in hand"
    if move == "disarm":
        attacks.keep(play, target, evolve(weapon, dropped=True))
        return hits, f"{weapon.name} falls to the ground"
    conditions.add(play, who, evolve(conditions.of(play, "Weapon Turned"), other=target, source=weapon.name))
    return hits, f"{play[who].name} can now strike with {weapon.name}"


def _grapple(play: Play, action: Action) -> None:
    action = action.at(action.targets[0]) if action.targets else action
    who, move = action.by, action.text("move")
    if move == "break_free" and _unopposed(play, who):
        conditions.loosen(play, who)
        return
    acting.act(play, who, escaping=move == "break_free")
    if move == "break_free":
        _break_free(play, action)
        return
    target = next(iter(action.targets or conditions.partners(play[who])), "")
    if not target:
        raise Refused("Choose a target.")
    if move != "hold" and target not in conditions.partners(play[who]):
        raise Refused(f"{play[who].name} must take hold of {play[target].name} first.")
    story = f"{play[who].name} {_MOVES[move][1].format(play[target].name)}"
    if move in ("damage", "strike"):
        _hurt(play, action, target, story)
        return
    hits, result = (_hold if move == "hold" else _overpower)(play, action, target)
    play.say(
        "action", story, (who, target), figures=play.rules.die.tell(hits), result=result if hits > 0 else "It fails"
    )


def _suggest_weapon(character: Character, *, drawing: bool) -> Values:
    small = [each for each in character.weapons if each.number("size") <= _SMALL and not each.dropped]
    if not drawing and (character.wielded in small or character.condition("Weapon Turned")):
        return {}
    stowed = [each for each in small if each != character.wielded and not each.flag("unarmed")] or small
    return {"weapon": stowed[0].name} if stowed else {}


def _suggest(play: Play, action: Action) -> Values:
    if play[action.by].condition("Immobilized") or (not action.targets and _unopposed(play, action.by)):
        return {"move": "break_free"}
    if action.text("move") in ("draw", "strike"):
        return _suggest_weapon(play[action.by], drawing=action.text("move") == "draw")
    partners = conditions.partners(play[action.by])
    holding = partners and (not action.targets or action.targets[0] in partners)
    seized = any(each.name == "Grappled" and each.source for each in play[action.by].conditions)
    return {"move": "hold" if not holding else "break_free" if seized else "damage", "close_in": True}


def _circumstances(play: Play, action: Action) -> set[str]:
    if action.text("move") == "hold":
        return distances.far(play, action)
    venomous = action.text("move") == "strike" and attack.is_venomous(play, attacks.weapon_of(play, action))
    words = {"armed": action.text("move") in ("draw", "strike"), "venomous": venomous}
    return {word for word, holds in words.items() if holds}


def grapple_verb(rules: Ruleset) -> Verb:
    moves = tuple(Choice(key, label) for key, (label, _) in _MOVES.items())
    fields = (
        Field("move", "Move", "choice", "hold", choices=moves, main=True),
        evolve(attacks.WEAPON, when="armed", carried=True),
        attacks.CLOSE_IN,
        *rules.roll_fields,
        evolve(defense.DEFEND, hint="+2 to the Defense or Strength that resists."),
        attack.RESIST_VENOM,
        trials.SPECIALTY,
        trials.MODIFIER,
    )
    return Verb(
        "grapple",
        "Grapple",
        attacks.grapple_headline,
        _grapple,
        fields,
        targets="optional",
        group="attack",
        circumstances=_circumstances,
        suggest=_suggest,
    )
