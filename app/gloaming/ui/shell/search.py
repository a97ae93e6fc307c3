"""Everything that Ctrl+K can find, and the order in which it offers them."""

from __future__ import annotations

import heapq
import re
import unicodedata
from collections.abc import Callable, Iterable, Iterator
from functools import lru_cache, partial
from typing import TYPE_CHECKING, NamedTuple

from gloaming.rules import roster
from gloaming.rules.action import Action
from gloaming.ui.page import Command
from gloaming.ui.shell import keys, menu
from gloaming.ui.shell.pages import PAGES

if TYPE_CHECKING:
    from gloaming.ui.window import MainWindow

SHOWN = 100
_ROLES = {"player": "Player character", "foe": "Character", "template": "Template", "extra": "Extra"}
_ACCENTS = re.compile("[\u0300-\u036f'’]")
_GAPS = re.compile(r"[\s.,:;()\"“”/-]+")


class Hit(NamedTuple):
    label: str
    kind: str
    run: Callable[[], object]
    key: str = ""


@lru_cache(maxsize=16_384)
def _words(text: str) -> str:
    """Without case, accents or punctuation, and with a space before each word."""
    return " " + _GAPS.sub(" ", _ACCENTS.sub("", unicodedata.normalize("NFKD", text.casefold()))).strip()


class Index:
    def __init__(self, hits: Iterable[Hit]) -> None:
        self._hits = list(hits)
        self._labels = [_words(hit.label) for hit in self._hits]
        kinds = {kind: _words(kind) for kind in {hit.kind for hit in self._hits}}
        self._texts = [label + kinds[hit.kind] for label, hit in zip(self._labels, self._hits, strict=True)]

    def find(self, query: str) -> list[Hit]:
        """Those with every word: the exact name first, then names that begin so, then words that do."""
        phrase = _words(query)
        words = phrase.split()
        if not words:
            return self._hits[:SHOWN]
        found: Iterable[int] = range(len(self._hits))
        for word in words:
            found = [each for each in found if word in self._texts[each]]

        def rank(each: int) -> tuple[bool, ...]:
            label = self._labels[each]
            return label != phrase, not label.startswith(phrase), phrase not in label, words[0] not in label

        return [self._hits[each] for each in heapq.nsmallest(SHOWN, found, key=rank)]


def everything(window: MainWindow) -> Iterator[Hit]:
    """Among equal matches, what comes first here wins."""
    desk, pages = window.desk, window.pages
    offered = set()
    for page in (pages.name, "", *(name for name in PAGES if name != pages.name)):
        for command in pages.page(page).commands() if page else menu.window_commands(window):
            name = command.label.rstrip("…")
            if (page and page != pages.name) or keys.available(command):
                offered.add(name if page in ("", pages.name) else "")
                where = page or command.menu.rpartition("/")[2]
                yield Hit(command.label, where, partial(_run, window, page, command), keys.spelled(command.keys[:1]))
    encounter = desk.world.encounter
    for verb in desk.rules.verbs.values():
        if verb.label not in offered:
            action = Action(verb.key, by=encounter.turn if encounter and verb.actor else "")
            yield Hit(f"{verb.label}…", "Action", partial(desk.resolve, action))
    for character in desk.world.characters.values():
        if character.role != "extra" or (encounter and encounter.combatant(character.id)):
            yield Hit(character.name, _ROLES[character.role], partial(desk.sheet_requested.emit, character.id))
    for each in desk.world.encounters.values():
        yield Hit(each.name, "Encounter", partial(_open_encounter, window, each.id))
    kinds = desk.rules.kinds
    for entry in desk.world.catalog():
        yield Hit(entry.name, kinds[entry.kind].label, partial(desk.entry_requested.emit, entry.id))


def _run(window: MainWindow, page: str, command: Command) -> None:
    if page:
        window.pages.turn_to(page)
    if keys.available(command):
        command.run()
    else:
        window.desk.told.emit(f"“{command.label.rstrip('…')}” has nothing to work on just now.")


def _open_encounter(window: MainWindow, id: str) -> None:
    desk = window.desk
    window.pages.turn_to(PAGES[0])
    if id != desk.world.chronicle.encounter:
        desk.do(f"Open {desk.world.encounters[id].name}", lambda play: roster.open_encounter(play, id))
