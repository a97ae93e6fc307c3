"""Explosives that were thrown off the board, where no mark waits, and have yet to be set off."""

from dataclasses import dataclass

from PySide6.QtCore import Qt
from PySide6.QtWidgets import QWidget

from gloaming.campaign import Entry, Notice
from gloaming.rules.action import Action
from gloaming.rules.resolve import headline
from gloaming.rules.values import evolve
from gloaming.ui.desk import Desk
from gloaming.ui.widgets.basics import Button, column, row, rule


@dataclass
class _Fuse:
    action: Action
    name: str
    encounter: str
    throw: Entry
    blast: Entry | None = None
    thrown: bool = True
    spent: bool = False


def _holds(entries: tuple[Entry, ...], entry: Entry | None) -> bool:
    """An id is given out again after an undo, so the words are compared too."""
    return any(entry and (each.id, each.event.text) == (entry.id, entry.event.text) for each in entries)


def _uses_a_mark(notice: Notice) -> bool:
    changes = ((notice.before[key], after) for key, after in notice.after.items())
    return any(getattr(old, "markers", ()) != getattr(new, "markers", ()) for old, new in changes)


class Fuses(QWidget):
    """Offers the oldest, and is hidden while there is none."""

    def __init__(self, desk: Desk) -> None:
        super().__init__()
        self._desk = desk
        self._fuses: list[_Fuse] = []
        self._latest: Entry | None = None
        self._button = Button("", self.set_off, key="Shift+X", role="quiet")
        self._button.setProperty("ink", "harm")
        offer = row(self._button, None, Button("It is a dud", self._drop, role="quiet"))
        offer.setContentsMargins(6, 3, 6, 3)
        self.setLayout(column(offer, rule(), spacing=0))
        self.hide()
        desk.changed.connect(self._follow)
        desk.sequel_left.connect(self._light)

    @property
    def live(self) -> list[_Fuse]:
        here = self._desk.world.chronicle.encounter
        return [each for each in self._fuses if each.thrown and not each.spent and each.encounter == here]

    def _light(self, action: Action) -> None:
        field = self._desk.rules.verbs[action.do].entry_field
        if field and self._latest:
            self._fuses.append(
                _Fuse(action, action.text(field.key), self._desk.world.chronicle.encounter, self._latest)
            )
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
            first.blast, first.spent = notice.added[0], True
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
        self._show()
