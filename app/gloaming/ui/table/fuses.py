"""Explosives that were thrown off the board, where no mark waits, and have yet to be set off."""

from collections.abc import Iterable
from contextlib import suppress
from dataclasses import dataclass

from PySide6.QtCore import Qt
from PySide6.QtWidgets import QWidget

from gloaming.campaign import Entry, Notice
from gloaming.rules.action import Action
from gloaming.rules.resolve import headline
from gloaming.rules.values import evolve
from gloaming.storage.codec import decode, encode
from gloaming.storage.errors import Unsound
from gloaming.ui.desk import Desk
from gloaming.ui.shell import memory
from gloaming.ui.widgets.basics import Button, column, row, rule

_Line = tuple[int, str]
"""A line of the log. An id is given out again after an undo, so its words are kept too."""
_PAST = 10
"""How many of the latest are remembered even when spent, for an undo after a restart."""


@dataclass
class _Fuse:
    action: Action
    name: str
    encounter: str
    throw: _Line
    blast: _Line | None = None
    thrown: bool = True
    spent: bool = False


def _line(entry: Entry) -> _Line:
    return entry.id, entry.event.text


def _holds(entries: Iterable[Entry], line: _Line | None) -> bool:
    return any(_line(each) == line for each in entries)


def _uses_a_mark(notice: Notice) -> bool:
    changes = ((notice.before[key], after) for key, after in notice.after.items())
    return any(getattr(old, "markers", ()) != getattr(new, "markers", ()) for old, new in changes)


class Fuses(QWidget):
    """Offers the oldest, and is hidden while there is none. They outlast a restart in this computer's settings."""

    def __init__(self, desk: Desk, parent: QWidget) -> None:
        super().__init__(parent)
        self._desk = desk
        self._fuses: list[_Fuse] = []
        self._latest: Entry | None = None
        self._button = Button("", self.set_off, key="Shift+X", role="quiet")
        self._button.setProperty("ink", "harm")
        offer = row(self._button, None, Button("It is a dud", self._drop, role="quiet"))
        offer.setContentsMargins(6, 3, 6, 3)
        self.setLayout(column(offer, rule(), spacing=0))
        self.hide()
        desk.guarded(self._recall)
        desk.changed.connect(self._follow)
        desk.sequel_left.connect(self._light)

    @property
    def live(self) -> list[_Fuse]:
        here = self._desk.world.chronicle.encounter
        return [each for each in self._fuses if each.thrown and not each.spent and each.encounter == here]

    def _key(self) -> str:
        return memory.campaign_key(self._desk.campaign.path, "fuses")

    def _logged(self, line: _Line | None) -> bool:
        return bool(line and _holds(self._desk.campaign.entries(before=line[0] + 1, limit=1), line))

    def _recall(self) -> None:
        """The log has the last word, since the file may have been restored or played elsewhere."""
        with suppress(Unsound):
            kept = [decode(_Fuse, each) for each in memory.text(self._key()).split("\n") if each]
            self._fuses = [each for each in kept if each.action.do in self._desk.rules.verbs]
        for fuse in self._fuses:
            fuse.thrown, fuse.spent = self._logged(fuse.throw), self._logged(fuse.blast)
        self._show()

    def _keep(self) -> None:
        waiting = [each for each in self._fuses[:-_PAST] if each.thrown and not each.spent]
        memory.keep(self._key(), "\n".join(map(encode, [*waiting, *self._fuses[-_PAST:]])))

    def _light(self, action: Action) -> None:
        field = self._desk.rules.verbs[action.do].entry_field
        if field and self._latest:
            # A throw that was undone and made again has the same line, and is still one explosive.
            self._fuses = [each for each in self._fuses if each.throw[0] != self._latest.id]
            self._fuses.append(
                _Fuse(action, action.text(field.key), self._desk.world.chronicle.encounter, _line(self._latest))
            )
            self._keep()
            self._show()

    def _follow(self, notice: Notice) -> None:
        self._latest = next(iter(notice.added), None)
        redone = False
        for fuse in self._fuses:
            for entries, logged in ((notice.removed, False), (notice.added, True)):
                if _holds(entries, fuse.throw):
                    fuse.thrown = logged
                if _holds(entries, fuse.blast):
                    fuse.spent, redone = logged, True
        gone_off = (each for each in self.live if notice.label == headline(self._desk.world, each.action))
        if notice.added and not redone and not _uses_a_mark(notice) and (first := next(gone_off, None)):
            first.blast, first.spent = _line(notice.added[0]), True
            self._keep()
        self._show()

    def _show(self) -> None:
        if live := self.live:
            name = self.fontMetrics().elidedText(live[0].name, Qt.TextElideMode.ElideRight, 260)
            self._button.set_label(f"Set off {name}")
        self.setVisible(bool(live))

    def set_off(self) -> None:
        action, characters = self.live[0].action, self._desk.world.characters
        self._desk.resolve(evolve(action, targets=tuple(who for who in action.targets if who in characters)))

    def _drop(self) -> None:
        self._fuses.remove(self.live[0])
        self._keep()
        self._show()
