"""The words of a stat block: labels, and the names of whatever has a rating."""

import re
from collections.abc import Iterable, Iterator
from functools import cache
from typing import NamedTuple

from gloaming import rulesets
from gloaming.exchange.imports.markup import DOTS, plain
from gloaming.rules.character import Character
from gloaming.rules.ruleset import Ruleset
from gloaming.rules.values import fold

RESERVES = ("Vitae", "Essence", "Mana", "Glamour", "Pyros", "Plasm")
_ALIASES = {"defence": "defense", "init": "initiative", "initiative mod": "initiative", "corpus": "health"}
_ALIASES |= {"will": "willpower"}
_ALIASES |= {"initiative": "initiative", "def": "defense", "hp": "health", "wp": "willpower", "spd": "speed"}
_ALIASES |= dict.fromkeys(("humanity", "harmony", "wisdom", "clarity"), "morality")
_SHORTENED = {"will": "willpower", "agil": "agility", "agl": "agility", "intu": "intuition", "char": "charisma"}
_SHORTENED |= {"chr": "charisma", "intel": "intelligence", "stam": "stamina", "pres": "presence", "comp": "composure"}
_SHORTENED |= {"manip": "manipulation"}
_RATES = ("", "/per turn", "/turn", " max/per turn")
_GHOSTLY = {
    "power": ("intelligence", "strength", "presence"),
    "finesse": ("wits", "dexterity", "manipulation", "brawl"),
    "resistance": ("resolve", "stamina", "composure"),
}
"""What each of a ghost's or spirit's three Attributes stands for. They strike with Power + Finesse."""
_SKILLS: dict[str, tuple[str, ...]] = {
    "melee": ("weaponry", "combat"),
    "guns": ("firearms", "combat"),
    "first aid": ("medicine",),
}
_SKILLS |= dict.fromkeys(("firearms", "brawl", "weaponry"), ("combat",))
"""What another game's name for a skill is in this one."""
_ENDINGS = ("", "e", "s", "de", "se", "ing", "ding")
_STEM = 5
"""A shorter word, such as `Fire`, is too often no skill."""
_GROUP = r"(?:(?:Mental|Physical|Social|Technical) )"
_LABELS = {
    "attributes": rf"{_GROUP}?(?:Attributes|Characteristics)",
    "skills": rf"{_GROUP}?Skills",
    "traits": r"Mental|Physical|Social|Technical|Advantages(?=:? *$)|Derived(?: Traits)?",
    "specialties": r"Speciali?ties|Speciali[sz]ations",
    "merits": r"Merits|Backgrounds",
    "powers": r"(?:(?:Basic|Advanced|Elder|Starting|Dread) )?Powers"
    r"|Disciplines|Devotions|Gifts|Numina|Contracts|Arcana",
    "gear": r"Equipment|Gear|Possessions|Inventory|Items|Carrying|Carries|Wearing|Wears|Kit|Loadout",
    "weapons": r"Weapons ?/ ?Attacks|Armed with|Weapons?|Attacks?",
    "armor": r"Armou?r",
    "tags": r"Tags",
    "name": r"(?:Character )?Name",
    "aside": r"Advantages and Disadvantages|Disadvantages|Advantages|Derangements|Flaws",
}
PROSE = re.compile(
    r"(?:quotes?|background|description|storytelling hints|(?:role-?playing )?hints|appearance|personality|history"
    r"|notes?|bio(?:graphy)?|stats|statistics|stat block|traits|abilities|goals?|secrets?|motivations?)(?::|$)",
    re.IGNORECASE,
)
"""Labels and headings inside one character's write-up, which are never a name."""
CARRIES = re.compile(
    r"(?:(?:She|He|They|It) )?(?:(?:each|all|always|also) )?"
    r"(?:carr(?:y|ies|ying)|wield(?:s|ing)?|wear(?:s|ing)?|packs?|keeps?|hides?|ha(?:s|ve)|uses?|fights? with"
    r"|(?:is |are )?armed with) (.{1,300}?)\.?$",
    re.IGNORECASE,
)

RATING = rf"(?:\+?[0-9]{{1,6}}(?![0-9]|[.,][0-9])|[{DOTS}](?: ?[{DOTS}])*[○◦]*|\*+|○+|[-–—](?=\s*(?:[,;.]|$)))"
_BRACKET = r"(?:\([^()]{0,300}\)|\[[^\W\d][^][]{0,60}\])"
_BONUS = r"\[ ?[+-] ?[0-9]{1,3} ?\]"
_RATED = (
    rf"\s*(?P<before>{_BRACKET})?\s*(?:(?:[:=]|\.{{2,80}}|…{{1,30}})\s*|[-–] (?=[0-9{DOTS}]))?"
    rf"(?P<early>{_BRACKET})?\s*(?P<rating>{RATING})"
    rf"(?P<range> ?[/–-] ?[0-9]{{1,6}})?(?P<after>(?:\s*(?:{_BONUS}|{_BRACKET})){{0,3}})"
)
_ANY_RATED = re.compile(rf"(?P<name>.{{1,200}}?)(?<![0-9{DOTS}*+(/-]){_RATED}\.?")
_BRACKETED = re.compile(rf"(?P<name>.{{1,200}}?) ?\((?P<rating>[0-9]|[{DOTS}]{{1,10}}[○◦]*)\)(?P<rest>.{{0,200}})")
_MEASURES = (
    r"dice|die|dots?|damage|lethal|bashing|aggravated|normal|success(?:es)?|hits?|boxes|wounds?|points?|turns?|rounds?"
    r"|pool|penalty|bonus|threshold|toxicity|armou?r|again"
)
_IN_WORDS = "one|two|three|four|five"
_SMALL_NUMBER = re.compile(rf"\b(?:[0-9]{{1,2}}(?![0-9])|(?i:{_IN_WORDS}) )|[{DOTS}]")
"""Most sentences have none, and this is much quicker to look for than a game's words."""
_THREE = re.compile(
    r"([\s,;|*']{1,20})".join(rf"{name}[:*' ]{{1,8}}([0-9]{{1,2}}|[{DOTS}]{{1,15}})○*" for name in _GHOSTLY),
    re.IGNORECASE,
)


class Rated(NamedTuple):
    """Such as `Drive (Trucks) 3 [+2]`."""

    name: str
    rating: int
    bonus: int
    remark: str
    """What was in round brackets."""
    is_range: bool
    text: str


def _rated(found: re.Match[str]) -> Rated:
    printed = found["rating"]
    rating = int(printed) if printed[-1].isdigit() else sum(mark in DOTS + "*" for mark in printed)
    if not (found["before"] or found["early"] or found["after"]):
        return Rated(found["name"].strip(), rating, 0, "", bool(found["range"]), found[0])
    bonus = sum(int(each[1:-1].replace(" ", "")) for each in re.findall(_BONUS, found["after"]))
    brackets = (found["before"], found["early"], *re.findall(_BRACKET, found["after"]))
    remark = ", ".join(each[1:-1].strip() for each in brackets if each)
    return Rated(found["name"].strip(), rating, bonus, remark, bool(found["range"]), found[0])


def rated(item: str) -> Rated | None:
    """One item of a list whose names are free, such as a merit."""
    found = _ANY_RATED.fullmatch(item) if len(item) < 400 else None
    if not found and (bracketed := _BRACKETED.fullmatch(item)):
        found = _ANY_RATED.fullmatch(bracketed.expand(r"\g<name> \g<rating>\g<rest>"))
    return _rated(found) if found else None


def _any_of(words: Iterable[str]) -> str:
    return "|".join(re.escape(word) for word in sorted(words, key=len, reverse=True))


def _attribute_words(rules: Ruleset) -> dict[str, str]:
    """Each by its name, and by its first letter or first three where those tell them all apart."""
    words = {fold(rules.labels[key]): key for key in rules.attribute_keys}
    for length in (1, 3):
        short = {key[:length]: key for key in rules.attribute_keys}
        if len(short) == len(rules.attribute_keys):
            words |= short
    return words | {word: key for word, key in _SHORTENED.items() if key in rules.attribute_keys and key[:3] in words}


class Vocabulary:
    """One game's. It knows the other games' Attributes too, so that it can tell whose a block is."""

    def __init__(self, rules: Ruleset) -> None:
        self.games = {name: _attribute_words(rulesets.load(id)) for id, name in rulesets.RULESETS.items()}
        self.derived = {each.key: each.label for each in rules.derived(Character("", ""))}
        self.keys = {fold(label): key for key, label in (self.derived | rules.labels).items()}
        self.keys |= {fold(key): key for key in rules.labels} | _attribute_words(rules)
        self.keys |= {alias: key for alias, key in _ALIASES.items() if key in self.keys.values()}
        self.keys |= {fold(name + rate): name for name in RESERVES for rate in _RATES}
        self.groups = rules.attributes
        carried = (each.name for each in rules.catalog.values() if rules.kinds[each.kind].carried)
        self._things = set(map(fold, (*carried, *rules.known_powers, *rules.known_tags)))
        self._skills = set(rules.skill_keys)
        self._dotted = {*rules.attribute_keys, *rules.skill_keys}
        foreign = {word for words in self.games.values() for word in words} - set(self.keys)
        self.attributes = {word: key for words in self.games.values() for word, key in words.items() if word in foreign}
        self.attributes |= _attribute_words(rules)
        """The Attribute that each word means."""
        one = rf"(?:{_any_of(self.attributes)})\.? ?[:=]? ?{RATING}(?: ?/ ?[0-9]{{1,2}})?(?: ?(?:{_BONUS}|{_BRACKET}))?"
        self._run = re.compile(
            rf"\b(?=[a-z]{{1,12}}\.? ?[:=]? ?[0-9{DOTS}*○])(?<!['’]){one}(?:[ ,;|/]{{1,3}}{one}){{2,8}}", re.IGNORECASE
        )
        words = _any_of({*self.keys, *foreign})
        self._trait = re.compile(rf"(?<![\w'’-])(?P<name>{words})(?![^\W\d])\.??{_RATED}", re.IGNORECASE)
        self._start = re.compile(rf"(?:{words})(?: ?\([^()]*\)?)?:?|{_any_of(self._first_words())}", re.IGNORECASE)
        fields = (fold(each.label) for kind in rules.kinds.values() for each in kind.fields if each.type == "number")
        measure = rf"\b(?:{_MEASURES}|{_any_of(word for word in (*self.keys, *fields) if len(word) > 2)})\b"
        number = rf"(?:\b[0-9]{{1,2}}\b|[{DOTS}])"
        self._numbers = re.compile(
            rf"{measure}(?: (?:of|is|by|to|at))?[ :=(]{{1,3}}{number}|{number}[ -](?:extra |more )?{measure}"
            r"|(?<![^\s(])[+–-][0-9]{1,2}\b|\b[0-9]{1,2} ?(?-i:[BLN]\b|A\b(?! )|\([BLAN]\))"
            rf"|\b(?:{_IN_WORDS}) (?:extra |more )?(?:dice|die|lethal|bashing|aggravated|damage)\b",
            re.IGNORECASE,
        )
        labels = {f"about_{field.key}": re.escape(field.label) for field in rules.about}
        labels |= _LABELS
        named = "|".join(f"(?P<{kind}>{pattern})" for kind, pattern in labels.items())
        self.label = re.compile(rf"(?:{named})(?: ?(?::|$)| [-–—](?= [^\W\d])|(?<=rmor) (?=[0-9]))", re.IGNORECASE)
        within = rf"(?i:{named}) ?:|(?i:{words}) ?:(?= ?(?:{RATING}|$))"
        self.label_within = re.compile(rf"(?<![\w/])(?=[A-Z])(?:{within})")

    def _first_words(self) -> set[str]:
        return {word.split()[0] for word in self.keys if " " in word}

    def is_thing(self, text: str) -> bool:
        """Whether it is the game's whole name for some gear, a power or a kind of creature."""
        return fold(text) in self._things

    def skill_like(self, name: str) -> str | None:
        """The one skill that is `Melee` by another name, or has the stem of `Intimidate` or `Invest`."""
        word = fold(name)
        if known := next((key for key in _SKILLS.get(word, ()) if key in self._skills), None):
            return known
        if len(word) < _STEM or self.label.fullmatch(word):
            return None
        stems = tuple(stem for ending in _ENDINGS if len(stem := word.removesuffix(ending)) >= _STEM - 1)
        keys = {key for known, key in self.keys.items() if known.startswith(stems)}
        return keys.pop() if len(keys) == 1 and keys <= self._skills else None

    def spell_out(self, text: str) -> str:
        """The text with `Power 3, Finesse 2, Resistance 3` as the traits that they stand for, on the same lines."""

        def traits(found: re.Match[str]) -> str:
            parts = list(found.groups())
            parts[::2] = (
                ", ".join(f"{key.title()} {rating}" for key in keys)
                for keys, rating in zip(_GHOSTLY.values(), parts[::2], strict=True)
            )
            parts[1::2] = (", " + "\n" * gap.count("\n") for gap in parts[1::2])
            return "".join(parts)

        return _THREE.sub(traits, text) if self._dotted.issuperset(_GHOSTLY["finesse"]) else text

    def leads(self, text: str) -> bool:
        """Whether the text begins with a trait and its rating, and not with a sentence that looks like one."""
        found = self._trait.match(text)
        if found is None:
            return False
        rest = text[found.end() :].lstrip()
        return ":" in found[0] or not rest[:1].islower() or bool(self._trait.match(rest))

    def leads_with_dots(self, text: str) -> bool:
        """Whether the text begins with an Attribute or a skill."""
        found = self._trait.match(text)
        return bool(found and self.keys.get(found["name"].lower()) in self._dotted)

    def attribute_run(self, text: str) -> re.Match[str] | None:
        """The first three or more Attributes in a row."""
        return self._run.search(text)

    def count_attributes(self, run: str) -> int:
        return sum(isinstance(each, Rated) for each in self.scan(run))

    def is_stats(self, line: str) -> bool:
        """Whether a line, markup and all, begins with one of a stat block's labels."""
        text = plain(line[:200]).lstrip("#*-•> ")
        found = self.label.match(text)
        return bool(found) or (":" in text[:20] and self.leads(text))

    def is_cut_short(self, text: str) -> bool:
        """Whether the text is the start of a trait whose rating must be on the next line."""
        return bool(self._start.fullmatch(text))

    def has_trait(self, text: str) -> bool:
        return any(len(found["name"]) > 1 for found in self._trait.finditer(text))

    def has_skill(self, text: str) -> bool:
        return any(self.keys.get(fold(found["name"])) in self._skills for found in self._trait.finditer(text))

    def has_numbers(self, prose: str) -> bool:
        """Whether it gives a number of the game's, as `Toxicity 4` and `+2 dice` do and a year or an age does not."""
        return bool(_SMALL_NUMBER.search(prose) and self._numbers.search(prose))

    def scan(self, text: str) -> Iterator[Rated | str]:
        """Each rated trait, and between them any text that is not one."""
        at = 0
        for found in self._trait.finditer(text):
            before = text[at : found.start()]
            # `Blood Potency 2` is not Potency, and nothing in a bracket is a trait.
            if before.count("(") > before.count(")") or (before[-1:] == " " and before[-2:-1].isalpha()):
                continue
            if before.strip(" ,;.|/"):
                yield before
            yield _rated(found)
            at = found.end()
        if text[at:].strip(" ,;.|/"):
            yield text[at:]


@cache
def vocabulary(ruleset_id: str) -> Vocabulary:
    return Vocabulary(rulesets.load(ruleset_id))
