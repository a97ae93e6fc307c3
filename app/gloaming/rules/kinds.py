"""The catalogs that are the same in every game, and the headings of those that each game fills in."""

from __future__ import annotations

from functools import partial
from typing import TYPE_CHECKING

from gloaming.rules import limits
from gloaming.rules.effects import EFFECTS
from gloaming.rules.fields import Field, choices
from gloaming.rules.items import Item, Kind
from gloaming.rules.values import evolve
from gloaming.rules.wording import MINUTE, listing, signed, span

if TYPE_CHECKING:
    from gloaming.rules.ruleset import Ruleset

DAMAGE = Field("damage", "Damage", "number", 0, main=True)
POISON_TRAITS = (
    Field("conditions", "Conditions", "names", kinds=("condition",), main=True, hint="Those that it brings on."),
    Field("harmless", "Marks no boxes"),
    Field("magical", "Potency counts"),
    Field("redose", "A dose every", "duration", high=limits.WAIT, hint="While the victim stays exposed."),
    Field("swallowed", "Must be swallowed"),
)
FIRE_FIELDS = (
    Field("size", "Size", "number", 1, main=True, hint="A torch 1, a bonfire 2, an inferno 3."),
    Field("heat", "Heat", "number", 1, main=True, hint="A candle 0, a torch 1, a gas burner 2, chemicals 3."),
)

# A game supplies the `fields`, `summary` and `explain` of each.
melee = partial(Kind, "melee", "Melee weapon", "Melee weapons", shelf="gear", carried=True)
ranged = partial(Kind, "ranged", "Ranged weapon", "Ranged weapons", shelf="gear", carried=True)
armor = partial(Kind, "armor", "Armor", "Armor", shelf="gear", carried=True, takes_effects=False)
explosive = partial(Kind, "explosive", "Explosive", "Explosives", shelf="hazards", verb="explosion", carried=True)
fall = partial(Kind, "fall", "Fall", "Falls", shelf="hazards", verb="fall")
shock = partial(Kind, "shock", "Shock", "Shocks", shelf="hazards", verb="shock")
fire = partial(Kind, "fire", "Fire", "Fires", shelf="hazards", verb="fire")

_NUMBERS = {
    "actions": ("Dice on all actions", "{} dice on attacks and skill tests."),
    "physical": ("Dice on Physical actions", "{} dice on Physical actions."),
    "mental": ("Dice on Mental actions", "{} dice on Mental actions."),
    "social": ("Dice on Social actions", "{} dice on Social actions."),
    "senses": ("Dice on Perception and Empathy", "{} dice on Perception and Empathy."),
    "resistance": ("Dice on resistance and soak", "{} dice on resistance and soak rolls."),
    "initiative": ("Initiative", "Initiative {}, from the next round."),
    "wound_boxes": ("Boxes for the wound penalty", "The wound penalty counts {} boxes."),
    "impulse": ("Needed to resist an impulse", "{} needed to resist impulses and Frenzy."),
    "social_opposition": ("Dice against Social tests", "Social tests are opposed by {n} dice."),
    "sense_check": ("Needed to pick out a target", "An attack is wasted unless a roll of the senses scores {n}."),
}
_FLAGS = {
    "unconscious": ("Unconscious", "Cannot act at all."),
    "no_physical": ("No physical actions", "Cannot move or act physically."),
    "held": ("Can only struggle", "The only physical action left is to break free."),
    "loses_action": ("Loses the action", "Has no action while it lasts."),
    "no_defense": ("Cannot defend", "Cannot resist an attack."),
    "helpless": ("Helpless", "Cannot resist, and is open to a killing blow."),
    "numbs": ("Numbs", "{nimbleness} is 0, and comes back a dot at a time when it runs out."),
    "no_running": ("No running", "Cannot run."),
    "no_rest": ("No rest", "Cannot rest."),
    "wakes": ("Can be woken", "A wound ends it, and so does someone's whole action."),
    "forgets": ("Will not remember", "The log marks what will be forgotten."),
    "ends_with_fight": ("Ends with the fight", "It ends with the fight."),
    "passing": ("Ends unannounced", ""),
}


def condition_kind(rules: Ruleset) -> Kind:
    # In `_NUMBERS`, `{}` is a number with its sign, and `{n}` is one that cannot be negative.
    fields = (
        *(
            Field(key, label, "number", low=-20 if "{}" in words else 0, high=20)
            for key, (label, words) in _NUMBERS.items()
        ),
        *(Field(key, rules.labels[key], "number", low=-20, high=20) for key in rules.attribute_keys),
        *(Field(key, label) for key, (label, _) in _FLAGS.items()),
        Field("suspends", "Suspends", "text", kinds=("condition",), hint="Another condition's name."),
        Field("followed_by", "Followed by", "text", kinds=("condition",), hint="Another condition's name."),
    )

    def explain(item: Item) -> list[str]:
        lines = [words.format(signed(n), n=n) for key, (_, words) in _NUMBERS.items() if (n := item.number(key))]
        lines += [f"{rules.labels[key]} {signed(n)}." for key in rules.attribute_keys if (n := item.number(key))]
        nimbleness = rules.labels[rules.nimbleness]
        lines += [words.format(nimbleness=nimbleness) for key, (_, words) in _FLAGS.items() if words and item.flag(key)]
        if item.flag("suspends"):
            lines.append(f"It suspends {item.text('suspends')}.")
        if item.flag("followed_by"):
            lines.append(f"{item.text('followed_by')} follows it.")
        return lines

    return Kind(
        "condition",
        "Condition",
        "Conditions",
        shelf="effects",
        fields=fields,
        summary=lambda _: "",
        explain=explain,
        verb="condition",
        takes_effects=False,
    )


def material_field(*more: str) -> Field:
    materials = choices(("silver", "iron", "steel", "wood", *more), "Ordinary")
    return Field("material", "Material", "choice", choices=materials, hint="Some creatures have a bane.")


def trait_fields(rules: Ruleset) -> tuple[Field, Field]:
    """For a weapon or power that is not rolled with the usual traits."""
    return (
        Field("attribute", "Attribute", "choice", choices=choices(rules.attribute_keys, "The usual")),
        Field("skill", "Skill", "choice", choices=choices(rules.skill_keys, "The usual")),
    )


def fire_damage(fire: Item) -> int:
    return fire.number("size") + fire.number("heat")


def explain_material(item: Item) -> list[str]:
    return [f"Made of or loaded with {item.text('material')}."] if item.flag("material") else []


def explain_poison_traits(item: Item) -> list[str]:
    lines = []
    if item.flag("conditions"):
        lines.append(f"It brings on {listing(item.names('conditions'))}.")
    if item.flag("harmless"):
        lines.append("It marks no boxes: only its conditions are felt.")
    if item.flag("magical"):
        lines.append("It is magical, so its maker's Potency may count.")
    if item.flag("redose"):
        lines.append(f"Whoever stays exposed takes another dose every {span(item.number('redose'))}.")
    if item.flag("swallowed"):
        lines.append("It must be swallowed.")
    return lines


def timed_poison_kind(rules: Ruleset) -> Kind:
    speed = Field("speed", "Speed", "duration", MINUTE, low=1, high=limits.WAIT, main=True)

    def summary(item: Item) -> str:
        damage = f"{item.number('damage')}º" if item.flag("harmless") else rules.damage_code(item)
        return f"{damage} · {span(item.number('speed'), rules.round_seconds)}"

    def explain(item: Item) -> list[str]:
        damage = f"Damage {item.number('damage')}, {rules.track.name(item.text('wound'))}."
        course = f"Resisted once, the rest lands evenly over {span(item.number('speed'), rules.round_seconds)}."
        return [f"{damage} {course} Each further dose adds 1.", *explain_poison_traits(item)]

    fields = (DAMAGE, rules.wound_field(), speed, *POISON_TRAITS)
    return Kind(
        "poison",
        "Poison",
        "Poisons",
        shelf="hazards",
        fields=fields,
        summary=summary,
        explain=explain,
        verb="poison",
        carried=True,
    )


def _add_on_summary(item: Item) -> str:
    parts = [signed(item.number("damage"))] if item.flag("damage") else []
    if item.flag("material"):
        parts.append(item.text("material"))
    return " · ".join(parts or [EFFECTS[each.kind].label for each in item.effects[:1]])


def _explain_add_on(item: Item) -> list[str]:
    bonus = [f"Damage {signed(item.number('damage'))}."] if item.flag("damage") else []
    return [*bonus, *explain_material(item), "Choose it in the attack dialog to add it to a weapon."]


def ammunition_kind(material: Field) -> Kind:
    fields = (Field("damage", "Extra Damage", "number", low=-20, main=True), material)
    return Kind(
        "ammunition",
        "Ammunition",
        "Ammunition",
        shelf="gear",
        fields=fields,
        summary=_add_on_summary,
        explain=_explain_add_on,
        carried=True,
    )


def power_kind(material: Field) -> Kind:
    """Like ammunition, it is added to a weapon for one attack."""
    return evolve(ammunition_kind(material), key="power", label="Attack power", plural="Attack powers", shelf="effects")


EQUIPMENT = Kind(
    "thing",
    "Equipment",
    "Equipment",
    shelf="gear",
    fields=(),
    summary=lambda _: "",
    explain=lambda _: [],
    carried=True,
    takes_effects=False,
)
