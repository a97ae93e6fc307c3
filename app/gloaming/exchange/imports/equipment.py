"""What a stat block says that a character carries."""

import re

from gloaming.exchange.imports import notation, remarks
from gloaming.exchange.imports.armor import RATINGS, REMARK, SOUNDS_ARMORED, WORN, read_armor, similar_armors
from gloaming.exchange.imports.markup import counted, quoted, split_list
from gloaming.rules import supplies
from gloaming.rules.items import WEAPONS, Item
from gloaming.rules.likeness import everyday_names, explosive_like, gear_like, singulars, tails, weapon_like
from gloaming.rules.values import Refused, evolve, fold
from gloaming.rules.wording import listing
from gloaming.rules.world import World

_DAMAGE = re.compile(
    r"\[ ?([0-9][^][]{0,20})\]|(?<=\()([0-9]{1,2} ?(?:\([BLAN]\)|[BLAN]))(?=[,;)])"
    r"|(?<= )([0-9]{1,2} ?(?:\([BLAN]\)|[BLN]\b))"
)
_WOUND = r"\([BLAN]\)|(?:lethal|bashing|aggravated|agg|normal|[BLANF])\b"
_HARM = r"(?:damage|dmg|dam)\b\.?"
IN_WORDS = (
    rf"(?:does |deals )?(?:{_HARM} ?[:=]? ?|(?=\+?[0-9]{{1,2}} ?(?:{_WOUND}|{_HARM})))"
    rf"\+?(?P<boxes>[0-9]{{1,2}}) ?(?P<wound>{_WOUND})?(?P<auto>[˟×])?(?: ?{_HARM})?"
)
_WORDED = re.compile(rf"(?<=[ (\[]){IN_WORDS}(?! ?\([BLAN]\))(?= ?(?:[](),;]|$)| (?:and|plus|with|\+) )", re.IGNORECASE)
_PLUS = re.compile(r"(?<=[ (\[])\+(?P<boxes>[0-9]{1,2})(?P<wound>)(?P<auto>)(?= ?(?:[](),;]|$))")
_COATED = re.compile(
    r" ((?:poisoned|coated|laced|dipped|smeared) (?:with|in) [^()]{1,60}?)(?=$| \(| (?:in|under) (?:his|her|their) )",
    re.IGNORECASE,
)
_ALSO = re.compile(r" (?:\+|plus) ([^\W\d].{0,80})")
"""What follows a Damage, as in `2L + venom`."""
_SOAK = re.compile(r"soak:? [0-9]", re.IGNORECASE)
_FITTED = re.compile(r"\bsilenced\b", re.IGNORECASE)
_ARMOR_RATINGS = re.compile(r"(?:\(| )[0-9]{1,2}(?:/[0-9]{1,2}){1,2}(?:\)|$)")
_GUN = re.compile(r"pistol|revolver|rifle|gun\b|\bsmg\b|bow\b|bullets|rounds|carbine|\branged\b", re.IGNORECASE)
_BODY = r"(?:bite|claw|fang|jaw|talon|horn|tusk|tail|tentacle|pincer|sting(?:er)?|tongue|kick)s?|beak|hoof|hooves|teeth"
_BLOW = r"slap|swipe|lash|slam|attack|strike|gore|trample|punch|headbutt|constrict|crush|brawl|stomp|legs|mandibles"
NATURAL = re.compile(
    rf"(?:\w+(?:ous|ing|ed|on|y) )?(?:(?:{_BODY})(?: (?:{_BLOW}|whip)|(?: and | & |/)(?:{_BODY}))?|{_BLOW})\b",
    re.IGNORECASE,
)
_BARE_DAMAGE = re.compile(rf"({_BODY}):? \(?([0-5])(?:(?<=\([0-5])\))?(?=$| \+ | plus | \((?![BLAN]\)))", re.IGNORECASE)
"""A higher number is likelier to be a pool."""
RANGES = re.compile(r"(?<![0-9/])([0-9]{1,4})/([0-9]{1,4})/([0-9]{1,4})(?![0-9/])")
ONE_OF_THEM = re.compile(
    r"(?:one|two|some|(?:the )?leader)(?: of them)?(?: also)? (?:has|have|carr|with )", re.IGNORECASE
)
_THE_REST = r"(?:the (?:rest|others)(?: have| carry| with)? )?"
ARTICLE = re.compile(rf"^(?:and )?{_THE_REST}(?:(?!{ONE_OF_THEM.pattern})(?:an?|the|one) )?", re.IGNORECASE)
_CLAUSE = re.compile(
    r"^(?:\w+[^\Ws]s|no|not|never|will|can|but|if|when|only) "
    r"|\b(?:the|an?|his|her|their|is|are|of|at|to|by|for|from)\b|[:.]\s",
    re.IGNORECASE,
)
"""`Hates guns` and `runs the club` end in a weapon, and are none."""
NUMBERS = {"two": 2, "three": 3, "four": 4, "five": 5, "six": 6, "pair of": 2}
SEVERAL = re.compile(rf"([0-9]{{1,3}}|{'|'.join(NUMBERS)}) (?!mm\b|gauge\b)(.+)", re.IGNORECASE)
WITH = re.compile(
    r" (?:(?:loaded )?with |w/ ?|\+ (?![0-9]+$)|(?=(?:hidden )?(?:under|in (?:his|her|their|an?|the)) ))(?:an? )?",
    re.IGNORECASE,
)
POOL = re.compile(r"\b(?:dice )?pool:? ([0-9]{1,2})\b|(?<![\w+-])([0-9]{1,2}) dice\b", re.IGNORECASE)
_VESSEL = re.compile(r"^(?:vial|dose|can|syringe|stick)s? of ", re.IGNORECASE)
_AS = re.compile(r"^(?:counts |treat |use )?as (?:an? )?", re.IGNORECASE)
_DARTS = re.compile(r"(?:dart|tranq\w*) ", re.IGNORECASE)
_NAME_WORDS = 4
_THROWN = 20
"""A throw uses an explosive up, so each is carried by itself, up to this many."""
_SOUNDS_ARMED = re.compile(r"\b(?:pistol|revolver|gun|bow|grenade|taser|blade|chainsaw|whip)s?\b", re.IGNORECASE)
WEAPON_WORD = re.compile(
    r"\b(?:pistol|revolver|rifle|shotgun|handgun|smg|crossbow|knife|knives|dagger|sword|machete|axe)s?\b", re.IGNORECASE
)
_NO_WEAPON = re.compile(
    r"weak|bane|vulnerab|regenerat|heal|armou?r|soak|resist|immun|tak(?:es|ing)|sunlight", re.IGNORECASE
)
_CLOTHES = re.compile(
    r"\b(?:jacket|coat|duster|clothes|clothing|suit|robe|hide|fur|mail|gear|apron|scale|skin|carapace|shell|plate)s?\b",
    re.IGNORECASE,
)


def natural(item: Item) -> Item:
    """Teeth and claws are part of the body."""
    if item.kind == "melee" and NATURAL.fullmatch(item.name.partition(" (")[0]):
        return evolve(item, values=item.values | {"unarmed": True})
    return item


def unbracketed(text: str) -> str:
    return " ".join(re.sub("[()]", " ", text).split())


def is_gear(world: World, text: str) -> bool:
    """Whether it is more than plain equipment."""
    return not _SOAK.match(text) and read_gear(world, text, [])[0].kind != "thing"


def _shorthand(text: str, *, weapon: bool = False) -> str:
    """The text with a Damage such as `2 lethal` or `dmg 2` as `[2 lethal]`. Only on a weapon is `+2` its Damage."""
    if bare := _BARE_DAMAGE.match(text):
        return f"{bare[1]} [{bare[2]}]{text[bare.end() :]}"
    armed = weapon or NATURAL.match(text)
    for found in (*_WORDED.finditer(text), *(_PLUS.finditer(text) if armed else ())):
        before, after = text[: found.start()], text[found.end() :]
        # In a bracket it is a phrase of its own, which `heals 2 damage` is not.
        if before.count("(") > before.count(")") and before.rstrip()[-1] not in "(,;":
            continue
        if _DAMAGE.search(before):
            break
        damage = f"{found['boxes']}{(found['wound'] or '').upper()}{found['auto'] or ''}"
        return f"{before}{damage}{after}" if before.endswith("[") else f"{before}[{damage}]{after}"
    return text


def has_damage(text: str) -> bool:
    return bool(_DAMAGE.search(_shorthand(text)))


def is_attack(world: World, text: str) -> bool:
    """Whether text under no label is a weapon with its Damage, as `Bite: damage 2` and `Knife 1L` are."""
    if POOL.search(text) and NATURAL.fullmatch(unbracketed(POOL.sub("", text))):
        return True
    found = _DAMAGE.search(text := _shorthand(text))
    name = text[: found.start()].strip(" :(-") if found else ""
    if not (name and is_bare_name(name)):
        return bool(name and (NATURAL.fullmatch(name) or world.find(name, WEAPONS)))
    return not _NO_WEAPON.search(name)


def names_an_attack(name: str) -> bool:
    return bool(
        NATURAL.fullmatch(name) or WEAPON_WORD.search(name) or _SOUNDS_ARMED.search(name) or everyday_names(name)
    )


def sounds_armed(text: str) -> bool:
    """Whether it looks like a list of things, with a weapon or armor among them."""
    return bool(_SOUNDS_ARMED.search(text) or SOUNDS_ARMORED.search(text)) and all(map(is_bare_name, split_list(text)))


def is_bare_name(text: str) -> bool:
    """Whether it could name a thing, and is no part of a sentence."""
    return text.count(" ") < _NAME_WORDS and not _CLAUSE.search(text)


def is_listed(world: World, text: str) -> bool:
    """Whether text under no label is a weapon, ammunition, an explosive or armor, by a known or an everyday name."""
    name = counted(" ".join(REMARK.sub("", _COATED.sub("", text)).split()))[0]
    if _ARMOR_RATINGS.search(text) and is_bare_name(name) and _is_armor(world, _ARMOR_RATINGS.sub("", name)):
        return True
    item = _named(world, name, REMARK.findall(text), armed=False)[0]
    if item is None and is_bare_name(_parts(name)[0]):
        return _everyday(world, name, [], [], weapon=False)[0] is not None
    return item is not None and item.kind in (*WEAPONS, "explosive", "armor", "ammunition")


def is_arms(world: World, text: str) -> bool:
    return is_listed(world, text) or is_attack(world, text)


def bare_thing(text: str) -> str:
    """The cyanide of `two vials of cyanide`."""
    return _parts(counted(text)[0])[0]


def _is_armor(world: World, text: str) -> bool:
    """Whether the `1/0` beside a thing is its protection, as that of `Whiskey (1/2 bottle)` is not."""
    name = text.partition("(")[0].strip()
    named = world.find(name, ("armor",)) or SOUNDS_ARMORED.search(name) or _CLOTHES.search(name)
    return bool(named) and not _DAMAGE.search(text)


def read_gear(world: World, text: str, doubts: list[str], *, weapon: bool = False) -> list[Item]:
    """Such as `Machine Pistol (wooden bullets) [2˟]`. What is no weapon and in no catalog is plain equipment.

    `weapon` is for one that was listed among weapons.
    """
    ratings = RATINGS.search(text)
    if ratings and "/" in ratings[0] and _is_armor(world, text.replace(ratings[0], "", 1)):
        armor = read_armor(world, text, doubts)
        return [evolve(armor, worn=bool(WORN.search(text)))] if armor else [Item(text, "thing")]
    if plain := _BARE_DAMAGE.match(text):
        doubts.append(f"The number in {quoted(plain[0])} is taken as its Damage.")
    if _SOAK.match(text):
        raise Refused("Soak is worked out from the sheet, where you can also set it by hand.")
    bare, worn = WORN.subn("", _shorthand(_COATED.sub(r" (\1)", text), weapon=weapon))
    pool = POOL.search(bare, 1) if weapon or _DAMAGE.search(bare) or is_listed(world, bare) else None
    bare, count = counted(bare.replace(pool[0], "", 1).strip() if pool else bare)
    found = _DAMAGE.search(bare)
    damage = next(filter(None, found.groups())).strip() if found else ""
    if found:
        also = _ALSO.fullmatch(bare[found.end() :])
        bare = bare[: found.start()] + (f"({unbracketed(also[1])})" if also else bare[found.end() :])
    said = [remark for each in REMARK.findall(bare) if (remark := each.strip(" ,;"))]
    name, more = counted(" ".join(REMARK.sub("", bare).split()).strip(" :-") or text)
    if (
        said
        and re.fullmatch("[0-9]{1,3}", said[-1])
        and (entry := entry_named(world, name, armed=False) or explosive_like(world, name))
    ):
        # Beside a weapon, a bare number is as likely its Damage.
        more = int(said.pop()) if entry.kind == "explosive" else more
    item, several = _named(world, name, said, armed=bool(damage))
    if item is None and not damage:
        item, several = _everyday(world, name, said, doubts, weapon=weapon)
    if item is None and not damage and pool and NATURAL.fullmatch(name):
        damage = "1L"
        doubts.append(f"{quoted(name)} has no Damage, so 1 lethal is taken.")
    if item is None and damage:
        item = evolve(_likeness(world, name, text, damage, doubts), name=name)
    elif item is None:
        item = Item(name, "thing")
        _tell_inert(world, name, doubts, weapon=weapon)
    if damage:
        try:
            values, _ = notation.damage(world.ruleset, world.ruleset.kinds[item.kind], damage)
            item = world.ruleset.checked_item(evolve(item, values=item.values | values))
        except Refused as reason:
            doubts.append(f"{name} is left without its Damage. {reason}")
            item = Item(name, "thing", notes=text)
    item = evolve(item, name=item.name[:1].upper() + item.name[1:]) if item.name.partition(" ")[0].islower() else item
    item = natural(remarks.with_material(world, item))
    if worn and item.kind == "armor":
        item = evolve(item, worn=True)
    elif worn and item.kind == "thing":
        said.append("worn")
    if remarks.POISONED.match(name) and item.kind in WEAPONS and not said:
        said.append("poisoned")
    if said:
        item, unused = remarks.read_remarks(world, item, "; ".join(said))
        if unused and item.kind != "thing":
            poisoned = re.search("poison|venom", " ".join(unused), re.IGNORECASE)
            cure = " Name a poison of the catalog's, as in “Knife (poisoned with Toxic)”." if poisoned else ""
            doubts.append(f"{item.name}: {quoted(', '.join(unused))} is only kept in its notes.{cure}")
    count = max(count, more, several)
    if (item.kind == "explosive" or (item.kind == "melee" and "throwing" in text.lower())) and 1 < count <= _THROWN:
        return [item] * count
    if pool:
        item = evolve(item, notes=f"{item.notes}\nDice Pool: {pool[1] or pool[2]}".lstrip())
    if count > 1:
        item = supplies.counted(item, count)
        if item.kind not in ("thing", *world.ruleset.poison_kinds):
            doubts.append(f"{item.name} is listed once, and its notes say that there are {count}.")
    return [item]


def entry_named(world: World, name: str, *, armed: bool) -> Item | None:
    """The entry that `knives` or `silver knife` names, with capitals."""
    rules = world.ruleset
    kinds = [key for key, kind in rules.kinds.items() if kind.carried]
    kinds = [key for key in kinds if not armed or any(each.key == "damage" for each in rules.kinds[key].fields)]
    for each in singulars(name):
        found = world.find(each, kinds) or world.find(remarks.without_material(each), ("melee",))
        # A Car in a list of belongings is for driving.
        if found and (armed or found.number("strength") <= rules.dots):
            capitals = " ".join(word[:1].upper() + word[1:] for word in each.split())
            # An explosive goes off under the catalog's name, so it is carried under that one.
            own = found.kind != "explosive" and fold(found.name) != fold(each)
            return evolve(found, name=capitals if own else found.name)
    return None


def _parts(name: str) -> tuple[str, int, list[str]]:
    """`2 rifles with scopes` as the rifles, how many, and what they are with."""
    plain, *extras = WITH.split(ARTICLE.sub("", name).removesuffix(" each"), maxsplit=1)
    several = SEVERAL.fullmatch(plain)
    count = NUMBERS.get(several[1].lower()) or int(several[1]) if several else 1
    return _VESSEL.sub("", several[2] if several else plain), count, extras


def _named(world: World, name: str, said: list[str], *, armed: bool) -> tuple[Item | None, int]:
    """The entry that `2 rifles with scopes` names, and how many. What it is with is added to `said`."""
    if item := entry_named(world, name, armed=armed):
        return item, 1
    plain, count, extras = _parts(name)
    if item := entry_named(world, plain, armed=armed):
        said[:0] = extras
        return item, count
    # A bracket can say what it is, as in `Colt (heavy pistol)`; `Colt (silver bullets)` is still no ammunition.
    for at, each in enumerate(said):
        kind, _, rest = _AS.sub("", each).partition(", ")
        item = world.find(each, WEAPONS) or world.find(kind, WEAPONS)
        if item and (armed or item.number("strength") <= world.ruleset.dots):
            said[at : at + 1] = [rest] if rest and not world.find(each, WEAPONS) else []
            return evolve(item, name=name), 1
    return None, 1


def _everyday(world: World, name: str, said: list[str], doubts: list[str], *, weapon: bool) -> tuple[Item | None, int]:
    """As `_named`, for a `sawed-off shotgun` or a `nightstick`. It keeps its own name."""
    plain, count, extras = _parts(name)
    like = gear_like(world, plain, weapon=weapon)
    if like is None:
        return None, 1
    told = f"{quoted(plain)} is taken as the catalog's {world.ruleset.in_prose(like)}"
    if like.kind == "ranged" and _DARTS.match(plain):
        like = evolve(like, values=like.values | {"damage": 1, "wound": "bashing", "strength": 1})
        told += f", but with Damage {world.ruleset.damage_code(like)} and Strength 1. Choose its dart under Poison"
    doubts.append(f"{told}.")
    said[:0] = [*extras, *_FITTED.findall(plain)[:1]] if like.kind == "ranged" else extras
    # Each of the guards has one of the `9mm pistols`.
    own = plain.removesuffix("s") if re.search(r"[^\Wsiue]s$|[^v]es$", plain) and not like.name.endswith("s") else plain
    return like if like.kind in ("explosive", "poison") else evolve(like, name=own.replace("knives", "knife")), count


def _tell_inert(world: World, name: str, doubts: list[str], *, weapon: bool) -> None:
    """Plain equipment does nothing in a fight, which would surprise whoever wrote `Old dynamite` or `whip`."""
    parts = re.split(r" (?:with|and|or) ", name, maxsplit=3)
    likes = (world.find(tail, (*WEAPONS, "explosive", "armor")) for part in parts for tail in tails(part))
    like = next((each for each in likes if each and each.number("strength") <= world.ruleset.dots), None)
    if like:
        cure = f"If it is the catalog's {like.name}, call it that"
    elif SOUNDS_ARMORED.search(name):
        cure = "To make it protect, put it on an Armor line with its ratings"
        if armors := similar_armors(world, name):
            cure += f", or call it {listing(armors, 'or')}, as the catalog does"
    elif weapon or _SOUNDS_ARMED.search(name):
        cure = "To make it a weapon, give its catalog name or its Damage, as in “Bite (damage 2)”"
    else:
        return
    doubts.append(f"{quoted(name)} is not in the catalog, so it is plain equipment. {cure}.")


def _likeness(world: World, name: str, text: str, damage: str, doubts: list[str]) -> Item:
    """A weapon that the catalog does not have: `A very nice knife`, `Pool Cue`."""
    bombs = (world.find(tail, ("explosive",)) for tail in tails(name))
    boxes = int(found[0]) if (found := re.match("[0-9]{1,3}", damage)) else None
    if like := weapon_like(world, name, weapon=True, damage=boxes) or next(filter(None, bombs), None):
        doubts.append(f"{quoted(name)} is taken as the catalog's {world.ruleset.in_prose(like)}, with its own Damage.")
        return like
    if RANGES.search(text) and any(each.key == "medium" for each in world.ruleset.kinds["ranged"].fields):
        return Item(name, "ranged")
    if _GUN.search(text) or "˟" in damage:
        doubts.append(f"{quoted(name)} is not in the catalog. It is taken as a ranged weapon: check its range.")
        return Item(name, "ranged")
    if not NATURAL.fullmatch(name) and not re.search("[BN]", damage):
        doubts.append(f"{quoted(name)} is not in the catalog. It is taken as a melee weapon.")
    return Item(name, "melee")
