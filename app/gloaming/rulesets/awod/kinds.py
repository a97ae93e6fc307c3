"""This game's catalogs: their fields, and each entry in plain words."""

from functools import partial

from gloaming.rules import kinds, limits
from gloaming.rules.fields import Choice, Field
from gloaming.rules.items import Item, Kind
from gloaming.rules.kinds import DAMAGE
from gloaming.rules.ruleset import Ruleset
from gloaming.rulesets.awod import hazards
from gloaming.rulesets.awod.attack import SHELLS
from gloaming.rulesets.awod.ranges import BAND_CHOICES, BAND_NAMES, BANDS, REACHES
from gloaming.rulesets.awod.soak import ARMOR_RATINGS
from gloaming.rulesets.awod.thresholds import strength_needed

_SIZES = {
    "X": ("None", ""),
    "S": ("Small", "It is Small enough to hide in a pocket."),
    "M": ("Medium", "It is Medium: a coat will hide it."),
    "L": ("Large", "It is Large: it takes a car to hide it."),
    "H": ("Huge", "It is Huge, and cannot be hidden."),
}
_SIZE = Field(
    "size", "Size", "choice", "M", choices=tuple(Choice(key, label) for key, (label, _) in _SIZES.items()), main=True
)
_STRENGTH = Field("strength", "Strength", "number", 0, main=True, hint="To use it in two hands.")
_FIRE = Field("fire", "Fire damage")
_MATERIAL = kinds.material_field(*SHELLS)
_FLAGS = {
    "automatic": "It is automatic: +3 dice, but cover counts double and it cannot be aimed. It can spray and suppress.",
    "fire": "It burns, so Heat armor counts against it.",
    "ignores_cover": "Cover is no help against it.",
    "smoothbore": "It is a smoothbore, and can fire salt, sand or grain.",
    "electric": "It shocks: net hits add nothing, armor does not count, and one die may add 1.",
    "throwing": "It is made for throwing, and keeps its Damage when thrown.",
    "scope": "It has a scope, so aim counts past Short range.",
    "special_ammo": "Special ammunition adds 1 to its Damage.",
    "silencer": "While its silencer lasts, it is unheard through a wall, does 1 less and is accurate one band less.",
    "flash": "Its flash overstimulates those nearby who are out of cover.",
}


def _traits(item: Item) -> list[str]:
    lines = [words for key, words in _FLAGS.items() if item.flag(key)] + kinds.explain_material(item)
    _, hiding = _SIZES[item.text("size")]
    return [*lines, hiding] if hiding and not item.flag("unarmed") else lines


def _band(item: Item, key: str) -> str:
    band = BANDS.index(item.text(key))
    return f"{BAND_NAMES[band]} ({REACHES[band]:,} m)" if band < len(BANDS) - 1 else BAND_NAMES[band]


def _range_code(item: Item) -> str:
    accurate, reach = (item.text(key)[0].upper() for key in ("accurate", "reach"))
    return reach if accurate == reach else f"({accurate}){reach}"


def _metres(length: float) -> str:
    return f"{length * 100:g} cm" if length < 1 else f"{length:g} m"


def _damage(rules: Ruleset, item: Item) -> str:
    return f"Damage {item.number('damage')}, {rules.track.name(item.text('wound'))}"


def _explain_weapon(rules: Ruleset, item: Item) -> list[str]:
    lines = [f"{_damage(rules, item)}. Each net hit adds 1, and the target soaks."]
    if item.kind == "ranged":
        lines.append(f"It is accurate to {_band(item, 'accurate')}, and reaches to {_band(item, 'reach')}.")
    if not item.flag("unarmed"):
        strength, one_hand = item.number("strength"), strength_needed(rules, item, one_hand=True)
        lines.append(
            f"It needs Strength {strength} in two hands or {one_hand} in one; each point short is +1 hit needed."
        )
    return lines + _traits(item)


def _explain_armor(item: Item) -> list[str]:
    return [
        f"Adds {item.number('ballistics')} soak dice against shots and blasts, {item.number('melee')} against melee"
        f" and thrown weapons, and {item.number('heat')} against fire.",
        "It covers the whole body." if item.flag("whole_body") else "An attacker can bypass it for +1 hit needed.",
    ]


def _explain_explosive(rules: Ruleset, item: Item) -> list[str]:
    bands = ", ".join(f"{each} to {_metres(reach)}" for each, reach in hazards.blast_bands(item))
    return [f"{_damage(rules, item)}, and 2 more when touching.", f"It weakens with distance: {bands}.", *_traits(item)]


def _explain_fall(rules: Ruleset, item: Item) -> list[str]:
    height = f"{item.length('height'):g} m"
    covered = f"{height} or more" if item.id == "fall:terminal fall" else f"up to {height}"
    return [
        f"A fall of {covered}: {_damage(rules, item)}.",
        "Agility + Athletics hits after the first soak it, as do Edge and Fortitude. Strength and armor don't.",
    ]


def _explain_shock(rules: Ruleset, item: Item) -> list[str]:
    return [
        f"{_damage(rules, item)}, and 1 more if one die hits.",
        "Armor does not soak it. Insulation or mesh gives immunity.",
    ]


def _explain_fire(item: Item) -> list[str]:
    return [f"Damage {kinds.fire_damage(item)}, Lethal, each round. Heat armor helps to soak it."]


def _gun_summary(rules: Ruleset, gun: Item) -> str:
    automatic = " auto" if gun.flag("automatic") else ""
    return f"{rules.damage_code(gun)}{automatic} · {_range_code(gun)}"


def _weapons(rules: Ruleset) -> list[Kind]:
    wound, explain = rules.wound_field(), partial(_explain_weapon, rules)
    shared = (_FIRE, Field("electric", "Electric"), _MATERIAL, *kinds.trait_fields(rules))
    melee = (
        DAMAGE,
        wound,
        _STRENGTH,
        _SIZE,
        *shared,
        Field("throwing", "Made for throwing"),
        Field("unarmed", "Part of the body"),
    )
    ranged = (
        DAMAGE,
        wound,
        Field("accurate", "Accurate to", "choice", "near", choices=BAND_CHOICES, main=True),
        Field("reach", "Reaches", "choice", "short", choices=BAND_CHOICES, main=True),
        _STRENGTH,
        _SIZE,
        Field("automatic", "Automatic", main=True),
        *shared,
        Field("ignores_cover", "Ignores cover"),
        Field("smoothbore", "Smoothbore"),
        Field("scope", "Scope"),
        Field("special_ammo", "Special ammunition"),
        Field("silencer", "Silencer"),
        Field("shots", "Shots", "number", high=10_000, hint="Only counted when the house rules say so."),
    )
    return [
        kinds.melee(fields=melee, summary=rules.damage_code, explain=explain),
        kinds.ranged(fields=ranged, summary=partial(_gun_summary, rules), explain=explain),
    ]


def _armor() -> Kind:
    ratings = (Field(key, key.title(), "number", 0, main=True) for key in ARMOR_RATINGS)
    return kinds.armor(
        fields=(*ratings, Field("whole_body", "Whole body", main=True)),
        summary=lambda armor: " / ".join(str(armor.number(key)) for key in ARMOR_RATINGS),
        explain=_explain_armor,
    )


def _hazards(rules: Ruleset) -> list[Kind]:
    wound, code = rules.wound_field(), rules.damage_code
    radius = Field("radius", "Radius", "length", 1, low=0.01, high=limits.DISTANCE, main=True)
    height = Field("height", "Height", "length", 2, high=limits.DISTANCE, main=True)
    return [
        kinds.explosive(
            fields=(DAMAGE, wound, radius, _SIZE, _FIRE, Field("flash", "Flash"), kinds.material_field()),
            summary=lambda item: f"{code(item)} · {_metres(item.length('radius'))}",
            explain=partial(_explain_explosive, rules),
        ),
        kinds.fall(
            fields=(DAMAGE, wound, height),
            summary=lambda fall: f"{code(fall)} · {fall.length('height'):g} m",
            explain=partial(_explain_fall, rules),
        ),
        kinds.shock(fields=(DAMAGE, wound), summary=code, explain=partial(_explain_shock, rules)),
        kinds.fire(fields=kinds.FIRE_FIELDS, summary=lambda fire: f"{kinds.fire_damage(fire)}F", explain=_explain_fire),
        kinds.timed_poison_kind(rules),
    ]


def catalogs(rules: Ruleset) -> list[Kind]:
    gear = [*_weapons(rules), _armor(), kinds.ammunition_kind(_MATERIAL), kinds.EQUIPMENT]
    return [*gear, *_hazards(rules), kinds.condition_kind(rules), kinds.power_kind(_MATERIAL)]
