"""What attacks share in every game: the weapon, the distance, helpers' attacks and what is remembered."""

from __future__ import annotations

from collections.abc import Callable, Iterator
from functools import partial
from typing import TYPE_CHECKING, NamedTuple

from gloaming.rules import acting, conditions, limits, specialties, supplies, trials
from gloaming.rules.action import Action, Modifier, Verb, line_if_any
from gloaming.rules.character import Character
from gloaming.rules.dice import Roll
from gloaming.rules.distances import ACROSS_A_ROOM, distance_to, far, move_up, usual_distance
from gloaming.rules.fields import Choice, Field
from gloaming.rules.items import WEAPONS, Effect, Item
from gloaming.rules.likeness import coats_a_weapon
from gloaming.rules.play import Play
from gloaming.rules.values import Refused, Values, evolve, without
from gloaming.rules.wording import count

if TYPE_CHECKING:
    from gloaming.rules.ruleset import Ruleset

UNARMED = "Fist"
_WeaponField = partial(Field, stays="with_weapon", needs_weapon=True)
WEAPON = _WeaponField("weapon", "Weapon", "entry", kinds=WEAPONS, choices=(Choice("", "In hand"),), main=True)
DISTANCE = Field(
    "distance",
    "Distance",
    "length",
    high=limits.DISTANCE,
    per_target=True,
    main=True,
    hint="Unset, it comes from the board, or is 1.",
)
CLOSE_IN = Field("close_in", "Move up first", when="far", stays="never", hint="Move into reach, then strike.")
_SHARED = (
    CLOSE_IN,
    Field("one_hand", "One hand", when="armed", stays="with_weapon"),
    Field("killing_blow", "Killing blow", when="helpless", hint="No roll: every die counts against a helpless target."),
)
_RARER = (
    _WeaponField("thrown", "Throw it", when="throwable", main_when="far"),
    _WeaponField(
        "ammunition",
        "Ammunition",
        "entry",
        kinds=("ammunition",),
        choices=(Choice("", "Its usual rounds"),),
        when="gun",
        main_when="bane",
    ),
    Field(
        "power",
        "Power",
        "entry",
        kinds=("power",),
        stays="with_weapon",
        hint="Adds its special effects to this attack.",
    ),
    trials.SPECIALTY,
    trials.MODIFIER,
    Field(
        "with",
        "Attacking too",
        "characters",
        stays="never",
        hint="Others who make the same attack, each with their own roll.",
    ),
)


class Arms(NamedTuple):
    item: Item
    """As it is carried."""
    weapon: Item
    """With the effects and material of its ammunition and any power."""
    bonus: list[Modifier]
    """What those add to its Damage."""
    thrown: bool

    @property
    def ranged(self) -> bool:
        return self.thrown or self.weapon.kind == "ranged"


def weapon_of(play: Play, action: Action) -> Item:
    if name := action.text("weapon"):
        return play.find(name, WEAPONS, action.by)
    return play[action.by].wielded or play.find(UNARMED, WEAPONS)


def own_bonus(weapon: Item) -> list[Modifier]:
    return [("Special ammunition", 1)] if weapon.flag("special_ammo") else []


def take_up(play: Play, action: Action) -> Arms:
    item = weapon = weapon_of(play, action)
    if item.dropped:
        raise Refused(f"{play[action.by].name} has dropped the {item.name}, and must pick it up first.")
    thrown = action.flag("thrown")
    if thrown and (item.kind != "melee" or item.flag("unarmed")):
        raise Refused(f"A {item.name} cannot be thrown.")
    if action.flag("ammunition") and item.kind != "ranged":
        raise Refused(f"A {item.name} takes no ammunition.")
    bonus = own_bonus(item)
    if action.flag("material") and not item.flag("material"):
        weapon = evolve(weapon, values=weapon.values | {"material": action.text("material")})
    for kind in ("ammunition", "power"):
        if action.flag(kind):
            extra = play.find(action.text(kind), (kind,), action.by)
            material: Values = {"material": extra.text("material")} if extra.flag("material") else {}
            weapon = evolve(weapon, effects=weapon.effects + extra.effects, values=weapon.values | material)
            bonus += line_if_any(extra.name, extra.number("damage"))
            play.remarks.append(extra.name)
    if action.flag("poison"):
        dose = Effect("venom", {"poison": play.find(action.text("poison"), play.rules.poison_kinds).name})
        weapon = evolve(weapon, effects=(*(each for each in weapon.effects if each.kind != "venom"), dose))
        play.remark_on(action.by, dose.text("poison"))
        if thrown or item.kind == "ranged" or not _is_coated(play[action.by], item, action.text("poison")):
            supplies.use_one(play, action.by, play.find(action.text("poison"), play.rules.poison_kinds, action.by))
    return Arms(item, weapon, bonus, thrown)


def _is_coated(attacker: Character, weapon: Item, poison: str) -> bool:
    last = attacker.last_attack
    return last is not None and (last.text("weapon"), last.text("poison")) == (weapon.name, poison)


def engage(play: Play, action: Action, arms: Arms, target: str) -> float:
    """The distance that the attack is made from, after any move into reach."""
    if target == action.by:
        raise Refused("Nobody can attack themselves. Use Damage for that.")
    rules, distance = play.rules, distance_to(play, action, target)
    if arms.ranged or distance <= rules.reach:
        return distance
    if not (action.flag("close_in") or action.flag("charge")):
        raise Refused(
            f"{play[target].name} is {distance:g} {rules.unit} away, and close combat reaches {rules.reach:g}."
        )
    return move_up(play, action, target, distance)


def engage_unarmed(play: Play, action: Action, target: str) -> None:
    """Get within arm's length, whatever is in hand."""
    engage(play, action, take_up(play, evolve(action, values={"weapon": UNARMED})), target)
    if action.by not in (turn := play.turn(target)).attackers:
        play.put_turn(target, evolve(turn, attackers=(*turn.attackers, action.by)))


def grapple_headline(action: Action) -> str:
    if action.text("move") == "let_go":
        return "{by} lets go of {targets}" if action.targets else "{by} lets go"
    return "{by} tries to break a hold" if action.text("move") == "break_free" else "{by} grapples {targets}"


def shots(play: Play, action: Action) -> Iterator[tuple[str, Action]]:
    """The action for each target. What the attacker spends goes on the first roll only."""
    for index, target in enumerate(action.targets):
        if index == 1:
            action = _without(action, [field.key for field in play.rules.roll_fields if field.spends])
        yield target, action.at(target)


def _without(action: Action, keys: list[str]) -> Action:
    return evolve(action, values=without(action.values, *keys))


def helpless(play: Play, character: Character) -> bool:
    return play.rules.track.down(character) or bool(character.conditions and conditions.first(character, "helpless"))


def defenseless(play: Play, character: Character) -> str:
    """Why a character cannot resist an attack, or nothing if they can."""
    if play.rules.track.down(character):
        return play.rules.track.status(character).capitalize()
    if character.conditions:
        for each in conditions.in_force(character):
            if each.flag("no_defense") or each.flag("helpless"):
                return each.name
    return ""


def check_killing_blow(play: Play, target: str) -> None:
    if not helpless(play, play[target]):
        raise Refused(f"A killing blow needs a bound, unconscious or paralyzed target, and {play[target].name} is not.")


def sighting(play: Play, who: str) -> Roll | None:
    """The roll that an overwhelmed attacker needs to pick out a target."""
    if not play[who].conditions or not (needed := conditions.total(play[who], "sense_check")):
        return None
    return trials.reflex_roll(play, who, "senses", *play.rules.senses)._replace(needed=needed)


def story(play: Play, action: Action, arms: Arms, target: str, shoots: str = "shoots") -> str:
    if not play.log:
        return ""
    attacker, victim, weapon = play[action.by].name, play[target].name, play.rules.in_prose(arms.weapon)
    if action.flag("killing_blow"):
        return f"{attacker} deals {victim} a killing blow with {weapon}"
    if arms.thrown:
        return f"{attacker} throws {weapon} at {victim}"
    if weapon == UNARMED:
        return f"{attacker} throws {'an all-out' if action.flag('all_out') else 'a'} punch at {victim}"
    if arms.ranged:
        return f"{attacker} {shoots} at {victim} with {weapon}"
    if action.flag("charge"):
        return f"{attacker} charges {victim} with {weapon}"
    return f"{attacker} attacks {victim}{' all-out' if action.flag('all_out') else ''} with {weapon}"


def keep(play: Play, who: str, item: Item) -> None:
    """Record a change to an item. One taken from the catalog is the character's own from now on."""
    character = play[who]
    gear = tuple(item if each.name == item.name else each for each in character.gear)
    play.put(evolve(character, gear=gear if item in gear else (*gear, item)))


def fire(play: Play, who: str, item: Item, rounds: int) -> Item:
    """The weapon after spending ammunition, where that is counted."""
    full = play.rules.magazine(item)
    if not full:
        return item
    if item.fired + rounds > full:
        left = max(0, full - item.fired)
        raise Refused(
            f"The {item.name} has {count(left, 'shot') if left else 'no shots'} left, and this needs {rounds}."
        )
    return evolve(item, fired=item.fired + rounds)


def put_away(play: Play, action: Action, arms: Arms, used: Item) -> None:
    """After the attack: the weapon's wear, and the end of any aim."""
    who = action.by
    if arms.thrown and play[who].item(used.name):
        used = evolve(used, dropped=True)
    if used is not arms.item or not (arms.thrown or used.flag("unarmed") or play[who].item(used.name)):
        keep(play, who, used)
    if play[who].in_hand != used.name:
        play.put(evolve(play[who], in_hand=used.name))
    if play[who].conditions:
        lose_aim(play, who)


def lose_aim(play: Play, who: str) -> None:
    if conditions.remove(play, who, "Aiming"):
        play.put(evolve(play[who], courses=tuple(each for each in play[who].courses if each.kind != "aim")))


def aim_steps(character: Character, weapon: Item) -> int:
    aiming = character.condition("Aiming") if character.conditions else None
    return aiming.level if aiming and aiming.source in ("", weapon.name) else 0


def take_aim(play: Play, who: str, weapon: str, steps: int) -> None:
    conditions.remove(play, who, "Aiming")
    conditions.add(play, who, evolve(conditions.of(play, "Aiming"), level=steps, source=weapon))


def attack_verb(
    rules: Ruleset,
    strike: Callable[[Play, Action], None],
    first: tuple[Field, ...],
    rarer: tuple[Field, ...],
    circumstances: Callable[[Play, Action, Item], set[str]],
    skill: Callable[[Character, Item, bool], str],
) -> Verb:
    """A game's attack, from its rule for one attacker and its own options. `skill` is told if it is thrown."""

    def run(play: Play, action: Action) -> None:
        if not play.narrate:
            strike(play, action)
            return
        for each in _attackers(play, action):
            strike(play, each)
            if play.log:
                remembered = evolve(each, values=each.values | {"weapon": play[each.by].in_hand}, edited={})
                play.put(evolve(play[each.by], last_attack=remembered))

    def holding(play: Play, action: Action) -> set[str]:
        weapon = weapon_of(play, action)
        ranged, armed = weapon.kind == "ranged" or action.flag("thrown"), not weapon.flag("unarmed")
        words = {
            "ranged": ranged,
            "melee": not ranged,
            "gun": weapon.kind == "ranged",
            "armed": armed,
            "one_target": len(action.targets) == 1,
            "throwable": armed and weapon.kind == "melee",
            "helpless": any(helpless(play, play[who]) for who in action.targets),
            "armored": any(play[who].armor for who in action.targets),
            "poisoner": any(each.kind in rules.poison_kinds and coats_a_weapon(each) for each in play[action.by].gear),
            "far": not ranged and far(play, action),
        }
        return {word for word, holds in words.items() if holds} | circumstances(play, action, weapon)

    def offered(play: Play, action: Action) -> Values:
        actor, weapon = play[action.by], weapon_of(play, action)
        named = specialties.fits_weapon(rules, actor, skill(actor, weapon, action.flag("thrown")), weapon)
        return _suggest(play, action) | ({"specialty": True} if named else {})

    hint = "A wound also gives a dose of it."
    poison = _WeaponField(
        "poison", "Poison", "entry", kinds=rules.poison_kinds, when="poisoner", carried=True, main=True, hint=hint
    )
    fields = (WEAPON, DISTANCE, poison, *first, *_SHARED, *rules.roll_fields, *rarer, *_RARER)
    return Verb(
        "attack",
        "Attack",
        "{by} attacks {targets}",
        run,
        fields,
        targets="many",
        group="attack",
        circumstances=holding,
        suggest=offered,
    )


def _attackers(play: Play, action: Action) -> Iterator[Action]:
    own_weapon = play[action.by].item(action.text("weapon"))
    yield action
    fields = play.rules.verbs["attack"].fields
    for who in action.names("with"):
        if who == action.by or who in action.targets:
            continue
        own = evolve(_without(action, [field.key for field in fields if field.spends]), by=who, each={})
        if own_weapon and not play[who].item(own.text("weapon")):
            own = _without(own, [field.key for field in fields if field.needs_weapon])
        if play.encounter and all(play.encounter.distance(who, target) is not None for target in own.targets):
            own = _without(own, ["distance"])
        if reason := acting.hindrance(play, who):
            raise Refused(reason)
        yield evolve(own, values=own.values | {"close_in": True})


def _suggest(play: Play, action: Action) -> Values:
    weapon = weapon_of(play, action)
    values: Values = {"weapon": weapon.name, "close_in": True}
    measured = play.encounter and any(play.encounter.distance(action.by, who) is not None for who in action.targets)
    if len(action.targets) == 1 or (action.targets and not measured):
        usual = ACROSS_A_ROOM if weapon.kind == "ranged" else 1
        values["distance"] = usual_distance(play, action, action.targets[0], usual)
    if weapon.has_effect("knockout"):
        values["called_shot"] = "head"
    if weapon.has_effect("killing_blow"):
        values["killing_blow"] = True
    return values
