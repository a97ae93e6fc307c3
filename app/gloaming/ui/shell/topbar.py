"""The bar above every page: the campaign's name, the tabs, the game clock, Undo and the menu."""

import re
from collections.abc import Iterable
from functools import partial

from PySide6.QtCore import Qt
from PySide6.QtWidgets import QFrame, QMenu

from gloaming.rules.action import Action
from gloaming.ui.desk import Desk
from gloaming.ui.shell import keys
from gloaming.ui.shell.pages import PAGES, Pages
from gloaming.ui.widgets.basics import Button, ElidedLabel, Label, row, tip

_PADDING = 26
_LETTERS = 31


def _last_name(found: re.Match[str]) -> str:
    """A copy keeps its number, which is all that tells it from the rest."""
    words = re.split(r", | [-–—] | \(", found[0])[0].split() or [found[0]]
    return " ".join(words[-2:] if words[-1].isdigit() else words[-1:])


def _shorter_forms(label: str, names: Iterable[str]) -> list[str]:
    """Names shrink to their last word and no other. Then the end gives way, so that the verb shows."""
    pattern = re.compile("|".join(rf"(?<!\w){re.escape(name)}(?!\w)" for name in sorted(names, key=len, reverse=True)))
    first = pattern.search(label)
    if first is None:
        return [label]
    start = label[: first.start()] + _last_name(first)
    rest = pattern.sub("…", label[first.end() :]).split(" ")
    cuts = (start + " ".join(rest[:end]).removesuffix(" …") + "…" for end in range(len(rest) - 1, 1, -1))
    return [pattern.sub(_last_name, label), start + " ".join(rest), *cuts, pattern.sub("…", label)]


class TopBar(QFrame):
    def __init__(self, desk: Desk, pages: Pages) -> None:
        super().__init__()
        self.setProperty("role", "panel")
        self._desk = desk
        letter = self.fontMetrics().averageCharWidth()
        self._name = ElidedLabel(role="title")
        self._name.setAccessibleName("Campaign")
        self._name.setMaximumWidth(40 * letter)
        self._tabs = {name: Button(name, partial(self._turn, pages, name), checkable=True) for name in PAGES}
        for number, tab in enumerate(self._tabs.values(), 1):
            tab.setToolTip(keys.spelled([f"Ctrl+{number}"]))
        self.search = Button("Search", key=keys.spelled(["Ctrl+K"]))
        self._clock = Label(role="muted")
        self._clock.setAccessibleName("Game clock")
        wait = Button("Pass time", lambda: desk.resolve(Action("wait")))
        wait.setToolTip(keys.spelled(["Ctrl+T"]))
        self._undo, self._redo = Button("Undo", desk.undo), Button("Redo", desk.redo)
        # A steady width keeps Undo under the pointer however its label changes, and spares the page a new layout.
        self._undo.setFixedWidth(_LETTERS * letter)
        self._saved, self._unsaved = Label("Saved", "muted"), Label("Not saved", "harm")
        self._saved.setToolTip(tip(["Every change is saved at once, in", str(desk.campaign.path)]))
        self.menu = QMenu(self)
        self.menu_button = Button("Menu")
        self.menu_button.setToolTip("F10")
        self.menu_button.setMenu(self.menu)
        # Qt would go on shading it as if it were under the pointer.
        self.menu.aboutToHide.connect(lambda: self.menu_button.setAttribute(Qt.WidgetAttribute.WA_UnderMouse, False))

        layout = row(self._name, *self._tabs.values(), self.search, None, self._clock, wait, self._undo, self._redo)
        for widget in (self._saved, self._unsaved, self.menu_button):
            layout.addWidget(widget)
        layout.insertSpacing(1, 12)
        layout.setContentsMargins(12, 8, 12, 8)
        self.setLayout(layout)
        self._clock.setAlignment(Qt.AlignmentFlag.AlignRight | Qt.AlignmentFlag.AlignVCenter)
        pages.turned.connect(self._mark)
        desk.changed.connect(self._refresh)
        desk.failed.connect(self._failed)
        self._refresh()

    def _turn(self, pages: Pages, name: str) -> None:
        pages.turn_to(name)
        self._mark(name)

    def _mark(self, page: str) -> None:
        for name, tab in self._tabs.items():
            tab.setChecked(name == page)

    def _refresh(self) -> None:
        campaign, chronicle = self._desk.campaign, self._desk.world.chronicle
        self._name.setText(chronicle.name)
        self._name.setToolTip(tip([chronicle.name, self._desk.rules.name]))
        now = chronicle.date(chronicle.now)
        self._clock.setText(f"{now:%a} {now.day} {now:%b, %H:%M:%S}")
        self._clock.setToolTip(f"Game time: {now:%A} {now.day} {now:%B %Y, %H:%M:%S}")
        step = f"Undo: {campaign.undo_label}" if campaign.undo_label else "Undo"
        room, metrics = self._undo.width() - _PADDING, self._undo.fontMetrics()
        cut, cast = Qt.TextElideMode.ElideMiddle, self._desk.world.characters.values()
        if metrics.horizontalAdvance(step) > room and (names := [each.name for each in cast if each.name in step]):
            forms = _shorter_forms(step, names)
            step = next((each for each in forms if metrics.horizontalAdvance(each) <= room), forms[-1])
            cut = Qt.TextElideMode.ElideRight
        self._undo.set_label(metrics.elidedText(step, cut, room))
        self._undo.setAccessibleName("Undo")
        for button, verb, label, shortcut in (
            (self._undo, "Undo", campaign.undo_label, keys.UNDO),
            (self._redo, "Redo", campaign.redo_label, keys.REDO),
        ):
            button.setEnabled(bool(label))
            button.setAccessibleDescription(label)
            button.setToolTip(tip([f"{verb}: {label}", keys.spelled(shortcut)] if label else []))
        self._saved.setHidden(False)
        self._unsaved.setHidden(True)

    def _failed(self, error: Exception) -> None:
        self._unsaved.setToolTip(tip(str(error)))
        self._saved.setHidden(True)
        self._unsaved.setHidden(False)
