"""What kind of creature a stat block describes, which decides its tags."""

import re

from gloaming.exchange.imports.draft import Draft
from gloaming.exchange.imports.markup import quoted
from gloaming.exchange.imports.names import CLANS
from gloaming.rules.likeness import singulars
from gloaming.rules.values import fold
from gloaming.rules.wording import listing

_TELLTALES = {"clan": "vampire", "blood potency": "vampire", "auspice": "werewolf", "primal urge": "werewolf"}
"""Labels that only one kind of creature has, and its tag."""
_NO_CREATURE = re.compile(r"\b(?:hunt|slay|kill|doctor|writer|handler|tamer|wrangler|expert|fan|cult|groupie|thrall)")
"""`Vampire hunter` and `ghost writer` begin with a kind of creature, and are none."""


def read_concept(draft: Draft, concept: str) -> None:
    draft.about["concept"] = concept[0].upper() + concept[1:]
    first = fold(re.split(r"[(,;.]", concept, maxsplit=1)[0])
    parts = [each for each in re.split(" [-–—] ", first) if not _NO_CREATURE.search(each)]
    leading = (tag for each in parts for tag in draft.rules.known_tags if f"{each} ".startswith(f"{tag} "))
    exact = (tag for each in concept.split(",") for tag in singulars(fold(each)) if tag in draft.rules.known_tags)
    if creature := _tag_in(draft, concept) or next(leading, "") or next(exact, ""):
        draft.tags.append(creature)
        if first != creature:
            draft.doubts.append(f"Its concept is {quoted(concept)}, so it is tagged {creature}.")
    elif clan := CLANS.match(concept):
        draft.tags.append("vampire")
        draft.doubts.append(f"Its concept names {clan[0]}, so it is tagged vampire.")


def _tag_in(draft: Draft, text: str) -> str:
    """An `Elder Vampire` is a vampire, and a `Vampire hunter` is not."""
    words = fold(re.split(r"[(,;.]", text, maxsplit=1)[0]).split()
    tags = (" ".join(words[start:]) for start in (0, 1))
    return next((each for each in tags if each in draft.rules.known_tags), "")


def read_type(draft: Draft, label: str, text: str) -> None:
    tag = _tag_in(draft, text) or "vampire" * bool(CLANS.match(text))
    if not tag:
        draft.unread(f"{label}: {text}")
        return
    draft.tags.append(tag)
    if fold(text) != tag:
        draft.write_up(f"{label}: {text}")


def recognize(draft: Draft, label: str) -> None:
    tag = _TELLTALES.get(fold(label))
    if tag and tag in draft.rules.known_tags and tag not in draft.tags:
        draft.tags.append(tag)
        draft.doubts.append(f"It has a line for {label}, so it is tagged {tag}.")


def tell_weaknesses(draft: Draft, weaknesses: list[tuple[str, str]]) -> None:
    """Banes belong to kinds of creature."""
    for label, text in weaknesses:
        words = set(re.findall(r"silver|wood|iron", text.lower()))
        tags = [tag for tag, rule in draft.rules.known_tags.items() if any(word in rule.lower() for word in words)]
        if set(tags) & set(draft.tags):
            draft.write_up(f"{label}: {text}")
        else:
            cure = f"For its rules, add a line “Type:” with {listing(tags, 'or')}." if tags else ""
            draft.unread(f"{label}: {text}", cure)


def _is_called(draft: Draft, tag: str) -> bool:
    """A `Brine zombie` is one, as are `Brine Zombies x4`. `Grey Ghost` may be a nickname."""
    name = fold(draft.name)
    common = draft.role == "template" or draft.name.endswith(tag)
    return name == tag or f"({tag})" in name or (common and name.endswith(f" {tag}") and not _NO_CREATURE.search(name))


def tell_untagged(draft: Draft, heading: str) -> None:
    """Only a tag brings a creature's rules, and `Vampire Hunter` shows why part of a name cannot give one."""
    words = {each for word in re.findall(r"\w+", fold(heading)) for each in singulars(word)}
    named = [tag for tag in draft.rules.known_tags if tag in words or re.search(rf"\b{tag}\b", fold(heading))]
    if named and not draft.tags and _is_called(draft, named[0]):
        draft.tags.append(named[0])
        draft.doubts.append(f"Its name says {named[0]}, so it is tagged so.")
    elif named and not draft.tags:
        draft.doubts.append(f"It is not tagged {named[0]}. If it is one, add the line “Type: {named[0].title()}”.")
