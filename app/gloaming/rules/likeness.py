"""The catalog weapon that an everyday name stands for: a Club for a `tire iron`, a Light Pistol for a `Glock 17`."""

import re

from gloaming.rules.items import WEAPONS, Item
from gloaming.rules.values import fold
from gloaming.rules.world import World

_BIG_BORE = r"\.?(?:357|44|45|50)\b|magnum|desert eagle|1911"
_PISTOLS = ("Light Pistol", "Heavy Pistol")
_EVERYDAY = (
    (rf"(?:.* )?(?:{_BIG_BORE}).*revolver|(?:.* )?magnum", ("Heavy Revolver", "Heavy Pistol")),
    (r"(?:heavy|big|large) revolver", ("Heavy Revolver", "Heavy Pistol")),
    (r"(?:heavy|big|large) (?:handgun|automatic)|hand cannon", ("Heavy Pistol",)),
    (r"revolver|snub-?nose|\.38(?: special)?", ("Light Revolver", "Heavy Revolver", *_PISTOLS)),
    (rf"(?:{_BIG_BORE})(?: .*)?(?:pistol|handgun|automatic|auto|acp)|\.45|desert eagle|m?1911", ("Heavy Pistol",)),
    (
        r"pistol|handgun|sidearm|derringer|9 ?mm|\.(?:22|32|380)|(?:glock|beretta|walther)(?: \w*[0-9]\w*| ppk)?",
        _PISTOLS,
    ),
    (rf"(?:{_BIG_BORE}) (?:colt|sig|glock|ruger|s&w|smith & wesson)", ("Heavy Pistol",)),
    (r"colt|luger|ruger|makarov|sig(?: sauer)?(?: p[0-9]+)?|s&w|smith & wesson", _PISTOLS),
    (r"remington 870|mossberg(?: 5[09]0)?|double-barrel(?:l?ed)?", ("Shotgun",)),
    (r"winchester|remington 700|\.30-06|\.308", ("Rifle",)),
    (r"uzi|mac-?1[01]|tec-?9", ("Small SMG", "Machine Pistol")),
    (r"smg|submachine ?gun|tommy gun|mp-?5", ("Large SMG", "Small SMG", "Submachine Gun")),
    (r"ak-?47|ak|m-?16|m-?4(?: carbine)?", ("Assault Rifle",)),
    (r"(?:dart|tranq\w*) gun", ("Light Pistol",)),
    (r"carbine", ("Rifle",)),
    (r"saw(?:ed|n)-off|12[ -]gauge", ("Shotgun",)),
    (r"dagger|switchblade|stiletto|shiv|scalpel|straight razor|box cutter|bayonet|ka-?bar", ("Knife",)),
    (r"stake", ("Stake", "Knife")),
    (r"machete|sab(?:re|er)|cutlass|katana|rapier|broadsword|longsword|sword[ -]cane", ("Sword",)),
    (r"greatsword|claymore", ("Greatsword", "Sword")),
    (r"hatchet|cleaver|tomahawk", ("Small Ax", "Axe")),
    (r"axe?", ("Large Ax", "Axe")),
    (r"sledge(?: ?hammer)?", ("Great Weapon", "Hammer", "Mace")),
    (r"hammer", ("Hammer", "Mace")),
    (r"crowbar|tire iron|(?:lead|steel|iron) pipe|pipe wrench", ("Crowbar", "Club")),
    (r"club|bat|baton|nightstick|truncheon|cudgel|pool cue", ("Club", "Baseball Bat")),
)
"""How a name ends, and what it is like. Of those in the game, the first is taken, unless another has its Damage."""
_ENDINGS = [(re.compile(rf"(?:.* )?(?:{ending})s?"), names) for ending, names in _EVERYDAY]
_HARMLESS = re.compile(
    r"\b(?:toy|fake|prop|replica|rubber|plastic|foam|broken|empty|unloaded|water|squirt|starter|butter|pet|vampire)\b"
    r"|\b(?:bottle|chair|car|post|hydrant)s?$"
)
_BELONGS = re.compile(r" (?:for|to|of|from|on|in|at|about) ")
"""`Ammo for the shotgun` and `key to the club` end in a weapon, and are none."""
_VEST = re.compile(
    r"(?:(?:light|thin|old|cheap|concealed|hidden) )?"
    r"(?:(?:kevlar|bullet[ -]?proof|ballistic|tactical|police|armou?red|(flak))"
    r" (?:vest|jacket)s?|body armou?r|kevlar|plate carrier)"
)
_RIOT = re.compile(r"(?:full )?(?:riot|swat) (?:armou?r|suit|kit)")
_TASER = re.compile(r"(?:\w+[ -]){0,2}(?:(ta[sz]er)|stun gun)s?")
_COAT = re.compile(r"(?:\w+ )?(?:leather|biker|motorcycle|heavy) (?:jacket|coat|duster|trench ?coat)s?")
_BOMBS = (
    (re.compile(r"(?:molotov|petrol bomb|fire ?bomb)s?"), ("Molotov Cocktail",)),
    (re.compile(r"(?:(?:(?:frag(?:mentation)?|hand) )?grenade|frag)s?"), ("Shrapnel Grenade", "Hand Grenade")),
    (re.compile(r"(?:flash[ -]?bang(?: grenade)?|stun grenade)s?"), ("Flashbang", "Concussion Grenade")),
    (re.compile(r"(?:tear[ -]?|cs )gas (?:grenade|canister)s?"), ("Tear Gas",)),
    (re.compile(r"c-?4(?: charges?)?|semtex|plastic explosives?"), ("Plastique", "Plastic Explosive Charge")),
)
_AIRBORNE = re.compile(r"\b(?:spray|gas|smoke|fumes)\b", re.IGNORECASE)
_PLURALS = (("ives", "ife"), ("s", ""), ("es", ""))
_WORDS = 5


def coats_a_weapon(poison: Item) -> bool:
    """A spray, a gas and what must be swallowed do not."""
    return not (poison.flag("swallowed") or _AIRBORNE.search(poison.name))


def singulars(name: str) -> list[str]:
    return [name, *(name[: -len(end)] + one for end, one in _PLURALS if name.lower().endswith(end))]


def tails(name: str) -> list[str]:
    """`very nice knives`, `nice knives` and `knives`, each with its singular."""
    words = fold(name).split()[-4:]
    return [each for start in range(len(words)) for each in singulars(" ".join(words[start:]))]


def everyday_names(name: str) -> tuple[str, ...]:
    """What the catalogs may call it, the closest first."""
    return next((names for ending, names in _ENDINGS if ending.fullmatch(name.lower())), ())


def weapon_like(world: World, name: str, *, weapon: bool, damage: int | None = None) -> Item | None:
    """The entry whose name it ends in, or else the one for its everyday name. `weapon` says that it is one."""
    plain = " ".join(name.lower().split())
    if plain.count(" ") >= _WORDS or _BELONGS.search(plain) or (not weapon and _HARMLESS.search(plain)):
        return None
    if named := next(filter(None, (world.find(each, WEAPONS) for each in tails(name))), None):
        return named
    likes = filter(None, (world.find(each, WEAPONS) for each in everyday_names(plain)))
    return min(likes, key=lambda each: each.number("damage") != damage, default=None)


def armor_like(world: World, name: str) -> Item | None:
    """Each game has one bulletproof vest, under a name of its own. Only one counts a heavy coat."""
    if _COAT.fullmatch(fold(name)):
        return world.find("Thick Clothing", ("armor",))
    if _RIOT.fullmatch(fold(name)):
        return world.find("Riot Gear", ("armor",))
    found = _VEST.fullmatch(fold(name))
    shirt = ["Kevlar Shirt"] if fold(name).endswith("kevlar") else []
    vests = ("Flak Jacket" if found[1] else "Kevlar Vest", *shirt, "Ballistic Vest") if found else ()
    return next(filter(None, (world.find(each, ("armor",)) for each in vests)), None)


def gear_like(world: World, name: str, *, weapon: bool = False) -> Item | None:
    armed = _taser_like(world, name) or weapon_like(world, name, weapon=weapon)
    return armed or armor_like(world, name) or explosive_like(world, name)


def explosive_like(world: World, name: str) -> Item | None:
    names = next((names for pattern, names in _BOMBS if pattern.fullmatch(fold(name))), ())
    return next(filter(None, (world.find(each, ("explosive", "poison")) for each in names)), None)


def _taser_like(world: World, name: str) -> Item | None:
    """A game that lists one among its shocks has no weapon for it, so one is made with that Damage."""
    found = _TASER.fullmatch(fold(name))
    shock = next((each for each in world.catalog(["shock"]) if "taser" in fold(each.name)), None) if found else None
    if not (found and shock and any(each.key == "electric" for each in world.ruleset.kinds["melee"].fields)):
        return None
    values = {key: shock.values[key] for key in ("damage", "wound") if key in shock.values} | {"electric": True}
    fired = Item(shock.name, "ranged", values | {"accurate": "near", "reach": "near", "size": "S"})
    return world.ruleset.checked_item(fired if found[1] else Item(shock.name, "melee", values | {"size": "S"}))
