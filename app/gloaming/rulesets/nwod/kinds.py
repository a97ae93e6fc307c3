"""This game's catalogs: their fields, and each entry in plain words."""

from gloaming.rules import kinds, limits
from gloaming.rules.fields import Choice, Field
from gloaming.rules.items import Item, Kind
from gloaming.rules.kinds import DAMAGE
from gloaming.rules.ruleset import Ruleset
from gloaming.rules.values import evolve
from gloaming.rules.wording import count, signed

AGAIN = Field(
    "again",
    "Roll again",
    "choice",
    choices=(Choice("", "10-again", "10"), Choice("9", "9-again"), Choice("8", "8-again")),
)
_STRENGTH = Field("strength", "Strength", "number", 0, main=True, hint="Less than this is −1.")
_SIZE = Field("size", "Size", "number", 1, main=True)
_AERODYNAMIC = Field("aerodynamic", "Aerodynamic", hint="It can be thrown twice as far.")
_MATERIAL = kinds.material_field()
_FLAGS = {
    "two_hands": "It is made for two hands; in one it needs 1 more Strength.",
    "improvised": "It is improvised: −1.",
    "stakes": "Three points of damage to the heart pierce it.",
    "bursts": "It can fire short, medium and long bursts.",
    "bow": "It is no gun, so vampires take its full harm.",
    "aerodynamic": "It can be thrown twice as far.",
    "special_ammo": "Special ammunition adds 1.",
    "silencer": "It is silenced.",
}


def _ranges(item: Item) -> str:
    return "/".join(f"{item.length(key):g}" for key in ("short", "medium", "long"))


def _explain_weapon(item: Item) -> list[str]:
    lines = [f"Adds {count(item.number('damage'), 'die')}; each success is a point of {item.text('wound')} damage."]
    if item.kind == "ranged":
        lines.append(f"Short, medium (−2) and long (−4) range end at {_ranges(item)} yards.")
        if item.flag("shots"):
            lines.append(f"It holds {count(item.number('shots'), 'shot')}.")
        if item.number("reload") > 1:
            lines.append(f"Reloading takes {count(item.number('reload'), 'round')}.")
    if item.flag("strength"):
        lines.append(f"Below Strength {item.number('strength')}, it is −1.")
    if item.flag("unarmed") or item.text("skill") == "brawl":
        lines.append("It is rolled with Brawl.")
    if item.flag("again"):
        lines.append(f"Dice of {item.text('again')} or more are rolled again.")
    if item.flag("fends"):
        lines.append(f"Its wielder has Defense +{item.number('fends')} against the unarmed.")
    return lines + [words for key, words in _FLAGS.items() if item.flag(key)] + kinds.explain_material(item)


def _explain_armor(item: Item) -> list[str]:
    lines = [
        f"Takes {count(item.number('general'), 'die')} off close and thrown attacks,"
        f" and {item.number('ballistic')} off shots."
    ]
    if item.flag("bulletproof"):
        lines.append("It is bulletproof: a shot's lethal damage becomes bashing.")
    lines += [f"{key.title()} {signed(item.number(key))}." for key in ("defense", "speed") if item.flag(key)]
    if item.flag("strength"):
        lines.append(f"Below Strength {item.number('strength')}, it hinders close attacks.")
    return lines


def _explain_explosive(item: Item) -> list[str]:
    damage = item.number("damage")
    return [
        f"Everyone in the blast takes {damage} {item.text('wound')}, plus the successes on {count(damage, 'die')}.",
        f"Its Blast is {count(item.length('blast'), 'yard')}. Concealment, armor and lying prone lessen the damage.",
        "It is placed, not thrown." if item.flag("placed") else f"Throwing it is {signed(item.number('throw'))}.",
        *kinds.explain_material(item),
    ]


def _explain_fall(item: Item) -> list[str]:
    return ["Each full 3 yards is a point of damage, less up to 3 for a good landing. A terminal fall is lethal."]


def _explain_shock(item: Item) -> list[str]:
    return [f"{item.number('damage')} {item.text('wound')} each round, whatever the armor. A Strength roll pulls free."]


def _explain_fire(item: Item) -> list[str]:
    return [
        f"{kinds.fire_damage(item)} lethal each round. A second round sets the victim alight.",
        "Armor stops its rating, for that many rounds.",
    ]


def _explain_toxin(item: Item) -> list[str]:
    return [f"{item.number('damage')} {item.text('wound')}, unless Stamina + Resolve scores more than that."]


def _weapons(rules: Ruleset) -> list[Kind]:
    wound, code = rules.wound_field(), rules.damage_code
    shared = (Field("two_hands", "Two hands"), AGAIN, _MATERIAL, *kinds.trait_fields(rules))
    melee = (
        DAMAGE,
        wound,
        _STRENGTH,
        _SIZE,
        *shared,
        _AERODYNAMIC,
        Field("unarmed", "Part of the body", hint="It is rolled with Brawl, and cannot be dropped."),
        Field("improvised", "Improvised"),
        Field("stakes", "Stakes the heart"),
        Field("fends", "Defense against the unarmed", "number"),
    )
    ranges = (("short", 20), ("medium", 40), ("long", 80))
    ranged = (
        DAMAGE,
        wound,
        *(Field(key, key.title(), "length", reach, high=limits.DISTANCE, main=True) for key, reach in ranges),
        Field("shots", "Shots", "number", 0, high=10_000, main=True, hint="0 is not counted."),
        _STRENGTH,
        _SIZE,
        Field("bursts", "Fires bursts"),
        *shared,
        Field("bow", "A bow"),
        Field("reload", "Rounds to reload", "number", 1, low=1),
        Field("special_ammo", "Special ammunition"),
        Field("silencer", "Silencer"),
    )
    return [
        kinds.melee(fields=melee, summary=code, explain=_explain_weapon),
        kinds.ranged(fields=ranged, summary=lambda gun: f"{code(gun)} · {_ranges(gun)}", explain=_explain_weapon),
    ]


def _armor() -> Kind:
    return kinds.armor(
        fields=(
            Field("general", "General", "number", 0, main=True),
            Field("ballistic", "Ballistic", "number", 0, main=True),
            _STRENGTH,
            Field("defense", "Defense", "number", 0, low=-20, main=True),
            Field("speed", "Speed", "number", 0, low=-20, main=True),
            Field("bulletproof", "Bulletproof", main=True),
        ),
        summary=lambda armor: f"{armor.number('general')}/{armor.number('ballistic')}",
        explain=_explain_armor,
    )


def _hazards(rules: Ruleset) -> list[Kind]:
    wound, bashing, code = rules.wound_field(), rules.wound_field(default="bashing"), rules.damage_code
    explosive = (
        DAMAGE,
        wound,
        Field("blast", "Blast", "length", 3, high=limits.DISTANCE, main=True),
        Field("throw", "Throw", "number", 0, low=-20, main=True),
        Field("placed", "Placed, not thrown"),
        evolve(_SIZE, main=False),
        _AERODYNAMIC,
        _MATERIAL,
    )
    height = Field("height", "Height", "length", 3, high=limits.DISTANCE, main=True)
    toxin = (evolve(DAMAGE, label="Toxicity"), wound)
    return [
        kinds.explosive(
            fields=explosive,
            summary=lambda item: (
                f"{code(item)} · {item.length('blast'):g} yd{' wide' if rules.house.flag('blast_is_diameter') else ''}"
            ),
            explain=_explain_explosive,
        ),
        kinds.fall(
            fields=(height, bashing), summary=lambda fall: f"{fall.length('height'):g} yd", explain=_explain_fall
        ),
        kinds.shock(fields=(DAMAGE, bashing), summary=code, explain=_explain_shock),
        kinds.fire(fields=kinds.FIRE_FIELDS, summary=lambda fire: f"{kinds.fire_damage(fire)}L", explain=_explain_fire),
        Kind(
            "toxin",
            "Toxin",
            "Toxins",
            shelf="hazards",
            fields=toxin,
            summary=code,
            explain=_explain_toxin,
            verb="poison",
            carried=True,
        ),
        kinds.timed_poison_kind(rules),
    ]


def catalogs(rules: Ruleset) -> list[Kind]:
    gear = [*_weapons(rules), _armor(), kinds.ammunition_kind(_MATERIAL), kinds.EQUIPMENT]
    return [*gear, *_hazards(rules), kinds.condition_kind(rules), kinds.power_kind(_MATERIAL)]
