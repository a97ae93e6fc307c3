"""What the words beside an item mean to the rules: `Knockout`, `9-again`, `silver bullets`, `Ingested.`"""

import re

from gloaming.exchange.imports import notation
from gloaming.rules.effects import EFFECTS
from gloaming.rules.items import Effect, Item
from gloaming.rules.values import Refused, Values, evolve, fold
from gloaming.rules.world import World

_FLAGS = {
    "ingested": "swallowed",
    "two handed": "two_hands",
    "autofire": "bursts",
    "automatic": "bursts",
    "auto": "automatic",
    "silenced": "silencer",
    "scoped": "scope",
    "thrown": "throwing",
    "can be thrown": "throwing",
}
_PLAIN_EFFECTS = {fold(EFFECTS[key].label): key for key in ("stun", "knockout", "knockdown", "immobilization")}
_MATERIAL = re.compile(r"\b(silver|iron|steel|wood)(?:en|ed)?\b", re.IGNORECASE)
_MADE_OF = re.compile(rf"(?:[0-9]+ )?(?:cold )?{_MATERIAL.pattern}(?: (?:bullets|rounds|shot|bolts|tipped|plated))?")
_PIERCING = re.compile(r"(?:armou?r piercing|ap):? ?\(?([0-9]{1,2})\)?")
_RANGES = re.compile(r"(?:ranges?:? )?([0-9]{1,4})/([0-9]{1,4})/([0-9]{1,4})")
_BAND = re.compile(r"range:? ([a-z ]+)|([a-z ]+) range")
_SHOTS = re.compile(r"([0-9]{1,3}(?:\+1)?)(?: shots|(?<=\+1))|(?:shots|clip):? ([0-9]{1,3}(?:\+1)?)")
_COATING = r"(?:poisoned|coated|laced|dipped|smeared|tipped|envenomed) (?:with|in) "
_POISON = re.compile(
    rf"(?:(?:\w+ )?{_COATING}"
    r"|(?:injects|delivers|poison(?:ed|ous)?|(?:en)?venom(?:ed|ous)?):? )?(.+?)( poison| venom)?"
)
POISONED = re.compile(r"poisoned|poisonous|envenomed|venomous", re.IGNORECASE)
_TOXICITY = re.compile(rf"(?:(?:poison|{POISONED.pattern}|(.+?)):? )?toxicity:? ([0-9]{{1,2}})")
_DOSE = re.compile(r"(?:provides )?a dose (?:for )?(?:each|every) (.{1,30}?)(?: of exposure)?")


def with_material(world: World, item: Item) -> Item:
    """A `Silver Rapier` is silver."""
    found = _MATERIAL.match(item.name)
    takes = any(each.key == "material" for each in world.ruleset.kinds[item.kind].fields)
    return evolve(item, values={"material": found[1].lower()} | item.values) if found and takes else item


def without_material(name: str) -> str:
    found = _MATERIAL.match(name)
    return name[found.end() :] if found else name


def with_remarks(world: World, item: Item, text: str) -> Item:
    return read_remarks(world, item, text)[0]


def read_remarks(world: World, item: Item, text: str) -> tuple[Item, list[str]]:
    """The item with whatever the text says of it, and the phrases that mean nothing to the rules.

    If there are any, the text is a note too.
    """
    values: Values = {}
    effects, unused = {each.kind: each for each in item.effects}, []
    for phrase in re.split(r"[,;.]| and | & ", text):
        words = fold(phrase.replace("-", " "))
        if effect := _effect(world, item, words) or _toxin(world, item, words, effects.get("venom")):
            effects[effect.kind] = effect
        elif more := _values(world, item, words, values):
            values |= more
        elif not notation.is_blank(words) and words != item.kind:
            unused.append(phrase.strip())
    if "venom" in effects:
        unused = [each for each in unused if not POISONED.fullmatch(each)]
    notes = text if unused else item.notes
    return evolve(item, values=item.values | values, effects=tuple(effects.values()), notes=notes), unused


def _effect(world: World, item: Item, words: str) -> Effect | None:
    if not world.ruleset.kinds[item.kind].takes_effects:
        return None
    if found := _PIERCING.fullmatch(words):
        return Effect("armor_piercing", {"rating": int(found[1])})
    if words in _PLAIN_EFFECTS:
        return Effect(_PLAIN_EFFECTS[words])
    poison = None if item.kind in world.ruleset.poison_kinds else named_poison(world, words)
    return Effect("venom", {"poison": poison.name}) if poison else None


def _toxin(world: World, item: Item, words: str, earlier: Effect | None) -> Effect | None:
    """`Toxicity 4` is that of the toxin named before it, or else of a venom."""
    if found := _TOXICITY.fullmatch(words):
        effect = _effect(world, item, found[1]) if found[1] else earlier or _effect(world, item, "venom")
        if effect and effect.kind == "venom" and world.find(effect.text("poison"), ("toxin",)):
            return evolve(effect, values=effect.values | {"toxicity": int(found[2])})
    return None


def is_poison(world: World, words: str) -> bool:
    """Whether it is a poison and nothing else, as `knife coated with toxic` and `dart toxicity 4` are not."""
    found = _TOXICITY.fullmatch(words)
    name = found[1] if found else words
    return name is None or (not re.match(rf"\w+ {_COATING}", name) and named_poison(world, name) is not None)


def named_poison(world: World, words: str) -> Item | None:
    """The entry that `toxic poison` or `poisoned with toxic` names."""
    found = _POISON.fullmatch(words)
    names = (words, found[1] + (found[2] or ""), found[1]) if found else ()
    return next(filter(None, (world.find(name, world.ruleset.poison_kinds) for name in dict.fromkeys(names))), None)


def _values(world: World, item: Item, words: str, so_far: Values) -> Values:
    fields = {each.key: each for each in world.ruleset.kinds[item.kind].fields}
    for each in fields.values():
        if each.type == "flag" and (words in (fold(each.key), fold(each.label)) or _FLAGS.get(words) == each.key):
            return {each.key: True}
    if "medium" in fields and (found := _RANGES.fullmatch(words)):
        return dict(zip(("short", "medium", "long"), map(int, found.groups()), strict=True))
    if "reach" in fields and (found := _BAND.fullmatch(words)):
        bands = (each.key for each in fields["reach"].choices if fold(each.label) == (found[1] or found[2]))
        return {key: band for band in bands for key in ("accurate", "reach")}
    if "shots" in fields and (found := _SHOTS.fullmatch(words)):
        return {"shots": sum(map(int, (found[1] or found[2]).split("+")))}
    if "wound" in fields and len(words) > 1 and (wound := notation.wound(words.removesuffix(" damage"))):
        return {"wound": wound}
    if "again" in fields and words in ("9 again", "8 again"):
        return {"again": words[0]}
    if "material" in fields and (found := _MADE_OF.fullmatch(words)):
        return {"material": found[1]}
    if "conditions" in fields and (condition := world.find(words, ("condition",))):
        earlier = so_far.get("conditions")
        return {"conditions": (*(earlier if isinstance(earlier, tuple) else ()), condition.name)}
    if "redose" in fields and (found := _DOSE.fullmatch(words)):
        try:
            return {"redose": notation.duration(world.ruleset, found[1] if " " in found[1] else f"1 {found[1]}", "")}
        except Refused:
            return {}
    return {}
