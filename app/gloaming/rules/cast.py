"""Making, changing and deleting characters."""

from __future__ import annotations

import itertools
from collections.abc import Iterable, Iterator, Sequence
from typing import TYPE_CHECKING, Any

from gloaming.rules import limits, turns
from gloaming.rules.character import Character, Role, Wounds
from gloaming.rules.encounter import Encounter
from gloaming.rules.fields import Field, checked_name
from gloaming.rules.play import Play
from gloaming.rules.values import Refused, evolve, fold
from gloaming.rules.wording import listing

if TYPE_CHECKING:
    from gloaming.rules.ruleset import Ruleset

ROLES: dict[Role, str] = {
    "player": "Player character",
    "foe": "Named character",
    "template": "Template",
    "extra": "Extra",
}
SHEET = ("traits", "specialties", "merits", "powers", "tags", "about", "overrides", "reserves", "gear", "notes")
"""What a copy takes from its template. The rest is what has happened to it."""


def checked_character(rules: Ruleset, character: Character) -> Character:
    """The character in stored form, or the reason that this game cannot use them."""
    name = checked_name(character.name)
    derived = {each.key: each.label for each in rules.derived(Character("", ""))} | {"pool": "Pool"}
    ratings = {field.key: field for field in rules.ratings}
    for what, known, numbers in (
        ("trait", rules.labels, character.traits),
        ("derived trait", derived, character.overrides),
    ):
        for key, number in numbers.items():
            if key not in known:
                raise Refused(f"{rules.name} has no {what} called “{key}”.")
            (ratings.get(key) or Field(key, known[key], "number", low=int(key == "health"))).check(number)
    for key, number in (*character.merits.items(), *character.reserves.items()):
        Field(key, checked_name(key), "number").check(number)
    for text in (character.notes, *character.about.values(), *character.specialties.values()):
        Field("", "A text", "text").check(text)
    gear = tuple(map(rules.checked_item, character.gear))
    if len({fold(item.name) for item in gear}) < len(gear):
        raise Refused(f"{name} cannot carry two things with the same name.")
    return evolve(character, name=name, gear=gear)


def create(play: Play, character: Character) -> str:
    """Add a character to the cast under a new id. Any wounds count as just taken."""
    character = checked_character(play.rules, evolve(character, id=play.new_id()))
    play.put(evolve(character, wounds=(0, 0, 0)))
    play.say("setup", f"{character.name} joins the cast", [character.id], private=True)
    if any(character.wounds):
        _mark(play, character.id, character.wounds)
    return character.id


def unused_name(name: str, taken: Iterable[str]) -> str:
    folded = set(map(fold, taken))
    numbered = (f"{name[: limits.NAME - 6]} {n}" for n in itertools.count(2))
    return next(each for each in itertools.chain([name], numbered) if fold(each) not in folded)


def blank_slate(character: Character) -> Character:
    """The sheet alone, as if nothing had happened to them."""
    gear = tuple(evolve(item, dropped=False, fired=0, reloading=0, silenced=0) for item in character.gear)
    sheet: dict[str, Any] = {key: getattr(character, key) for key in SHEET} | {"gear": gear}
    return Character(character.id, character.name, character.role, character.template, **sheet)


def duplicate(play: Play, who: str) -> str:
    original = play[who]
    name = unused_name(original.name, (each.name for each in play.cast()))
    role = "foe" if original.role == "extra" else original.role
    return create(play, evolve(blank_slate(original), name=name, role=role))


def edit(play: Play, changed: Character) -> None:
    """Replace a character. A template's changes reach its copies, wherever they have not been changed themselves."""
    before, changed = play[changed.id], checked_character(play.rules, changed)
    if changed == before:
        return
    if changed.role == "template" and before.role != "template":
        if any(encounter.combatant(before.id) for encounter in play.encounters()):
            raise Refused(f"{before.name} is in an encounter. Duplicate them to make a template.")
        changed = blank_slate(changed)
    play.put(changed)
    play.rules.settle(play, changed.id)
    told = listing(_differences(play.rules, before, changed)) or "details"
    play.say("setup", f"{before.name}'s sheet changes: {told}", [before.id], private=True)
    if before.role == "template":
        for copy in [each for each in play.cast() if each.template == before.id]:
            play.put(_inherit(copy, before, changed))


def set_trait(play: Play, who: str, key: str, dots: int) -> None:
    edit(play, evolve(play[who], traits=play[who].traits | {key: dots}))


def set_reserve(play: Play, who: str, key: str, left: int) -> None:
    character = play[who]
    size = next((each.size for each in play.rules.reserves(character) if each.key == key), 0)
    edit(play, evolve(character, spent=character.spent | {key: size - min(max(left, 0), size)}))


def restore_dots(play: Play, who: str, key: str) -> None:
    """Give back by hand every lost dot of an Attribute."""
    others = (evolve(lost, attributes=tuple(a for a in lost.attributes if a != key)) for lost in play[who].lost)
    play.put(evolve(play[who], lost=tuple(lost for lost in others if lost.attributes)))
    play.say("setup", f"{play[who].name}'s {play.rules.labels[key]} is restored by hand", [who], private=True)


def set_wounds(play: Play, who: str, wounds: Wounds) -> None:
    """Set the track by hand. Short of a full track, this brings back the dead and the Dying."""
    _mark(play, who, wounds)
    character = play[who]
    told = play.rules.track.summary(wounds) or "unhurt"
    play.say("setup", f"{character.name}'s track is set by hand", [who], result=told.capitalize(), private=True)


def _mark(play: Play, who: str, wounds: Wounds) -> None:
    character = play[who]
    if min(wounds) < 0 or not play.rules.track.holds(character, wounds):
        raise Refused(f"{character.name}'s track has {play.rules.track.length(character)} boxes.")
    play.put(play.rules.track.set_by_hand(character, wounds, play.now))
    play.rules.settle(play, who)


def refresh(play: Play, who: str) -> None:
    """Make a copy's sheet its template's again. Wounds and conditions stay."""
    copy = play[who]
    template = next((each for each in play.cast() if each.id == copy.template), None)
    if template is None:
        raise Refused(f"{copy.name} has no template to refresh from.")
    sheet: dict[str, Any] = {key: getattr(template, key) for key in SHEET}
    edit(play, evolve(copy, **sheet))


def delete(play: Play, ids: Sequence[str]) -> None:
    play.say("setup", f"Deleted from the cast: {listing(play[who].name for who in ids)}", ids, private=True)
    for encounter in play.encounters():
        if any(map(encounter.combatant, ids)):
            withdraw(play, encounter, ids)
    for who in ids:
        forget(play, who)


def withdraw(play: Play, encounter: Encounter, ids: Sequence[str]) -> None:
    """Take characters out of an encounter, open or not."""
    kept = tuple(each for each in encounter.combatants if each.id not in ids)
    lost_turn = encounter.turn in ids
    waiting = next((each.id for each in kept if not each.turns_taken), "")
    play.put_encounter(evolve(encounter, combatants=kept, turn=waiting if lost_turn else encounter.turn))
    if lost_turn and encounter.id == play.chronicle.encounter:
        # The fight may well end here, and a new round may need the players' dice.
        turns.hand_on(play, may_turn=False)


def forget(play: Play, who: str) -> None:
    play.delete(who)
    for other in [each for each in play.cast() if each.conditions]:
        if any(each.other == who for each in other.conditions):
            play.put(evolve(other, conditions=tuple(each for each in other.conditions if each.other != who)))


def _inherit(copy: Character, old: Character, new: Character) -> Character:
    sheet: dict[str, Any] = {}
    for key in SHEET:
        mine, was, now = getattr(copy, key), getattr(old, key), getattr(new, key)
        if key == "gear":
            named = [{fold(item.name): item for item in gear} for gear in (mine, was, now)]
            sheet[key] = tuple(_merge(*named).values())
        else:
            sheet[key] = _merge(mine, was, now) if isinstance(mine, dict) else now if mine == was else mine
    stem, _, number = copy.name.rpartition(" ")
    return evolve(copy, name=f"{new.name} {number}" if stem == old.name else copy.name, **sheet)


def _merge(mine: dict[str, Any], was: dict[str, Any], now: dict[str, Any]) -> dict[str, Any]:
    merged = {key: (now if mine.get(key) == was.get(key) else mine).get(key) for key in mine | now}
    return {key: value for key, value in merged.items() if value is not None}


def _differences(rules: Ruleset, before: Character, after: Character) -> Iterator[str]:
    if before.name != after.name:
        yield f"renamed {after.name}"
    if before.role != after.role:
        yield f"now a {ROLES[after.role].lower()}"
    for key, label in rules.labels.items():
        if rules.rating(before, key) != rules.rating(after, key):
            yield f"{label} {rules.rating(before, key)} to {rules.rating(after, key)}"
    left = {each.key: each.left for each in rules.reserves(before)}
    if before.spent != after.spent:
        yield from (
            f"{each.label} {each.left} left" for each in rules.reserves(after) if left.get(each.key) != each.left
        )
    had, has = ({item.name: item for item in each.gear} for each in (before, after))
    for name in had | has:
        if had.get(name) != has.get(name):
            yield f"{name} {'added' if name not in had else 'removed' if name not in has else 'changed'}"
    words = {
        "merits": rules.merits_label.lower(),
        "about": "description",
        "overrides": "derived traits",
        "reserves": "pools",
    }
    for key in SHEET[1:]:
        if key != "gear" and getattr(before, key) != getattr(after, key):
            yield words.get(key, key)
