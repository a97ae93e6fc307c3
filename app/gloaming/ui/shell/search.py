"""Everything that Ctrl+K can find, and the order in which it offers them."""

from __future__ import annotations

import heapq
import re
from collections.abc import Callable, Iterable, Iterator
from functools import lru_cache, partial
from typing import TYPE_CHECKING, NamedTuple

from gloaming.rules import describe, roster
from gloaming.rules.action import Action, Verb
from gloaming.ui.page import Command
from gloaming.ui.shell import appearance, keys, menu
from gloaming.ui.shell.pages import PAGES
from gloaming.ui.widgets.matching import searchable

if TYPE_CHECKING:
    from gloaming.ui.window import MainWindow

SHOWN = 100
_ROLES = {"player": "Player character", "foe": "Character", "template": "Template", "extra": "Extra"}
_GAPS = re.compile(r"[\s.,:;()\"“”/-]+")


class Hit(NamedTuple):
    label: str
    kind: str
    run: Callable[[], object]
    key: str = ""
    also: str = ""
    """More words that find it, after all that are called so."""


@lru_cache(maxsize=16_384)
def _words(text: str) -> str:
    """Without case, accents or punctuation, and with a space before each word."""
    return " " + _GAPS.sub(" ", searchable(text)).strip()


class Index:
    def __init__(self, hits: Iterable[Hit]) -> None:
        self._hits = list(hits)
        self._labels = [_words(hit.label) for hit in self._hits]
        kinds = {kind: _words(kind) for kind in {hit.kind for hit in self._hits}}
        self._names = [label + kinds[hit.kind] for label, hit in zip(self._labels, self._hits, strict=True)]
        self._texts = [name + _words(hit.also) for name, hit in zip(self._names, self._hits, strict=True)]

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
            label, hinted = self._labels[each], words[0] not in self._names[each]
            return label != phrase, not label.startswith(phrase), phrase not in label, words[0] not in label, hinted

        return [self._hits[each] for each in heapq.nsmallest(SHOWN, found, key=rank)]


def everything(window: MainWindow) -> Iterator[Hit]:
    """Among equal matches, what comes first here wins."""
    desk, pages = window.desk, window.pages
    # The Table's own command passes the turn, with a dialog only if it needs one.
    offered = {desk.rules.verbs["next_turn"].label}
    hints = {verb.label: verb.hint for verb in desk.rules.verbs.values()}
    in_use = appearance.THEMES[appearance.chosen_theme()]
    everywhere = sorted(menu.window_commands(window), key=lambda command: command.label == in_use)
    for page in (pages.name, "", *(name for name in PAGES if name != pages.name)):
        for command in pages.page(page).commands() if page else everywhere:
            name = command.label.rstrip("…")
            if (page and page != pages.name) or keys.available(command):
                offered.add(name if page in ("", pages.name) else "")
                where = page or command.menu.rpartition("/")[2]
                run, key = partial(_run, window, page, command), keys.spelled(command.keys[:1])
                yield Hit(command.label, where, run, key, hints.get(name, ""))
    encounter = desk.world.encounter
    for verb in desk.rules.verbs.values():
        if verb.label not in offered:
            yield Hit(f"{verb.label}…", "Action", partial(_begin, window, verb), also=verb.hint)
    for character in desk.world.characters.values():
        if character.role != "extra" or (encounter and encounter.combatant(character.id)):
            yield Hit(character.name, _ROLES[character.role], partial(desk.sheet_requested.emit, character.id))
    for each in desk.world.encounters.values():
        yield Hit(each.name, "Encounter", partial(_open_encounter, window, each.id))
    kinds = desk.rules.kinds
    called = {kind: " ".join(describe.kind_names(desk.rules, kind)) for kind in kinds}
    for entry in desk.world.catalog():
        show = partial(desk.entry_requested.emit, entry.id)
        aliases = desk.rules.aliases.get(entry.id)
        also = " ".join((called[entry.kind], entry.name, *aliases)) if aliases else called[entry.kind]
        yield Hit(desk.rules.in_prose(entry), kinds[entry.kind].label, show, also=also)


def _begin(window: MainWindow, verb: Verb) -> None:
    """The Table's selection counts only while it can be seen."""
    if window.pages.name == PAGES[0]:
        window.pages.table().gestures.begin(verb)
    else:
        encounter = window.desk.world.encounter
        window.desk.resolve(Action(verb.key, by=encounter.turn if encounter and verb.actor else ""))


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
