"""What the sentences of a write-up give the character, and what in them only looks as if it would."""

import re
from functools import partial

from gloaming.exchange.imports import equipment, gear_lists
from gloaming.exchange.imports.draft import ONE_COPY, Draft
from gloaming.exchange.imports.markup import quoted
from gloaming.exchange.imports.vocabulary import CARRIES, Vocabulary
from gloaming.rules.items import WEAPONS

SHORT = 80
"""A longer line with no label is prose."""
_ABOUT_A_THING = re.compile(r" (?:for|from|of|about|to) ")
_SUBJECT = re.compile(r"(?:she|he|they|it) ", re.IGNORECASE)
_MORALE = re.compile(r"\b(?:flees?|runs?|retreats?|surrenders?|gives? up) (?:at|when|if|once|after) ", re.IGNORECASE)
"""When to give up is the Storyteller's call, and no rule that is lost."""
_EFFECTS = ("no wound penalt", "immune to poison")
"""Words for what a power does."""
_SENTENCE_END = re.compile(r"(?<=[.!?])(?<!\b[DMSL][rst]\.) (?=[A-Z])")


def sentences(text: str) -> list[str]:
    return _SENTENCE_END.split(text)


def take_gear(draft: Draft) -> None:
    """`Carries a knife.` arms someone whom no list does. `Carries a grudge.` is only a note."""
    listed = {item.kind == "armor" for item in draft.gear if item.kind != "thing"}
    for at in draft.prose:
        for sentence in sentences(draft.notes[at]):
            if found := CARRIES.match(sentence):
                things = gear_lists.in_sentence(draft.world, found[1])
            elif equipment.ONE_OF_THEM.match(sentence):
                things = [sentence]
            elif len(sentence) < SHORT and sentence.endswith("."):
                things = gear_lists.in_sentence(draft.world, sentence.rstrip("."))
                things = things if all(equipment.is_listed(draft.world, each) for each in things) else []
            else:
                continue
            carried = len(draft.gear)
            # A book's description repeats its list. A note with no subject adds to it.
            adds = bool(found) and not _SUBJECT.match(sentence)
            for text in things:
                draft.attempt(text, partial(_gear_in_passing, draft, text, listed, adds=adds))
            if len(draft.gear) > carried:
                draft.understood.add(sentence)
                left = (each for each in things if not equipment.is_gear(draft.world, each))
                draft.doubts += (
                    f"{quoted(each)} is only kept in the notes."
                    for each in left
                    if not any(quoted(each) in doubt for doubt in draft.doubts)
                )


def _gear_in_passing(draft: Draft, text: str, listed: set[bool], *, adds: bool) -> None:
    """`listed` has True if a list gave armor, and False if one gave weapons."""
    if equipment.ONE_OF_THEM.match(text):
        draft.doubts.append(f"{quoted(text)} is only kept in the notes. {ONE_COPY}")
        return
    doubts: list[str] = []
    item = equipment.read_gear(draft.world, text, doubts)[0]
    kind, new = item.kind, adds and item.kind != "armor" and all(each.id != item.id for each in draft.gear)
    if kind == "thing" and doubts and len(listed) < 2 and not _ABOUT_A_THING.search(text):
        draft.add_gear(text)
    elif kind != "thing" and (new or (kind == "armor") not in listed):
        # A doubt about what it is already says that it was taken.
        draft.doubts += [] if doubts else [f"{quoted(text)} is taken as gear, from a sentence in the notes."]
        draft.add_gear(text)


def tell_numbers(draft: Draft, words: Vocabulary) -> None:
    """A rule that is given in a sentence does nothing in play."""
    for at in draft.prose:
        for sentence in filter(words.has_numbers, sentences(draft.notes[at])):
            if sentence not in draft.understood and not _MORALE.search(sentence):
                draft.doubts.append(f"{quoted(sentence)} is only kept in the notes.")


def tell_mentions(draft: Draft) -> None:
    """A power or a weapon that is only spoken of does nothing in play."""
    prose = "\n".join(draft.notes[at] for at in draft.prose)
    for power in (each for each in draft.rules.known_powers if each in prose and each not in draft.powers):
        if f"({power})" in prose or re.search(
            rf"(?:^|\. )(?:Has|Knows) (?:[A-Z][\w ,]{{0,80}} )?{power}\b", prose, re.MULTILINE
        ):
            draft.add_power(power)
            draft.doubts.append(f"{power} is taken as a power, from its notes.")
        elif not any(each.startswith(power) for each in draft.powers):
            draft.doubts.append(f"Its notes name {power}. If it has that power, add the line “Powers: {power}”.")
    told = "\n".join(draft.notes).lower()
    for effect in (each for each in _EFFECTS if each in told):
        powers = [name for name, does in draft.rules.known_powers.items() if effect in does.lower()]
        if powers and set(powers).isdisjoint(draft.powers):
            draft.doubts.append(f"{powers[0]} would do what its notes say. For that, add “Powers: {powers[0]}”.")
    unarmed = not any(each.kind in WEAPONS for each in draft.gear)
    if (
        unarmed
        and (weapon := equipment.WEAPON_WORD.search(prose))
        and not any(weapon[0] in each for each in draft.doubts)
    ):
        draft.doubts.append(f"It has no weapon, though its notes say {quoted(weapon[0])}. List any after “Weapons:”.")
