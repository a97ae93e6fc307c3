"""The whole sheet: who they are in the middle, and how they stand at the side."""

from functools import partial

from PySide6.QtCore import Qt
from PySide6.QtGui import QDragEnterEvent, QDropEvent, QFont
from PySide6.QtWidgets import QFrame, QGridLayout, QWidget

from gloaming.rules import cast, limits
from gloaming.rules.character import Character
from gloaming.rules.values import evolve, without
from gloaming.rules.world import World
from gloaming.ui import drags, theme
from gloaming.ui.cast.gear import Gear, GearPicker
from gloaming.ui.cast.health import Health
from gloaming.ui.cast.listing import receive
from gloaming.ui.cast.parts import INSET, heading, inset
from gloaming.ui.cast.pools import DerivedTraits, Pools
from gloaming.ui.cast.subject import SheetLine, SheetText, Subject, Text
from gloaming.ui.cast.talents import Talents
from gloaming.ui.cast.traits import COLUMNS, Traits, columns
from gloaming.ui.widgets.basics import Button, ElidedLabel, Label, column, row, rule, scrolling, tip

_QUIET = (
    "QLineEdit:!focus:!hover { background: transparent; border-color: transparent; } QLineEdit { padding: 2px 1px; }"
)
"""Reads as plain text until it is pointed at."""
_WIDEST = 940


def standing_in_cast(world: World, character: Character) -> str:
    template = world.characters.get(character.template)
    fighting = world.encounter if world.encounter and world.encounter.combatant(character.id) else None
    parts = (cast.ROLES[character.role], template and f"a copy of {template.name}", fighting and f"in {fighting.name}")
    return " · ".join(part for part in parts if isinstance(part, str))


def _renamed(character: Character, name: str) -> Character:
    # A name that has been cleared is about to be typed again.
    return evolve(character, name=name) if name.strip() else character


def _about(key: str, character: Character) -> str:
    return character.about.get(key, "")


def _described(key: str, character: Character, text: str) -> Character:
    return evolve(character, about=character.about | {key: text} if text else without(character.about, key))


class Sheet(QWidget):
    def __init__(self, subject: Subject, parent: QWidget, *buttons: Button) -> None:
        """The buttons go beside the name."""
        super().__init__(parent)
        # The frames are put in place before they are filled: Qt styles every control again at each new ancestor.
        body, margin = QFrame(), QFrame()
        body.setMaximumWidth(_WIDEST)
        side = scrolling(margin)
        side.setFixedWidth(self.fontMetrics().height() * 21)
        side.setHorizontalScrollBarPolicy(Qt.ScrollBarPolicy.ScrollBarAlwaysOff)
        self._stack = QGridLayout()
        self._areas = (scrolling(body), side)
        self._stack.addWidget(self._areas[0], 0, 0)
        self.setLayout(row(self._stack, rule(vertical=True), side, spacing=0))

        self._subject = subject
        self._shown = ""
        self.picker: GearPicker | None = None
        self.name = SheetLine(subject, Text("Name", lambda each: each.name, _renamed, prose=False))
        self.name.setMaxLength(limits.NAME)
        self.name.setStyleSheet(_QUIET)
        self.name.returnPressed.connect(self.name.focusNextChild)
        title = QFont(theme.font("title"))
        title.setPixelSize(26)
        self.name.setFont(title)
        self._texts = [self.name.bound]
        self._standing = ElidedLabel(role="muted")
        self._standing.setContentsMargins(INSET, 0, 0, 0)
        head = column(row(self.name, *buttons), self._standing, spacing=0)
        about = self._about_fields()
        traits, talents = Traits(subject), Talents(subject)
        notes = SheetText(subject, Text("Notes", lambda each: each.notes, lambda each, text: evolve(each, notes=text)))
        notes.setPlaceholderText("History, plans, secrets: anything at all")
        notes.setMinimumHeight(self.fontMetrics().height() * 7)
        self._texts.append(notes.bound)
        middle = column(
            head, about, traits, talents, column(heading("Notes"), inset(notes), spacing=0), margin=16, spacing=10
        )
        middle.setStretch(4, 1)
        middle.setContentsMargins(16, 12, 10, 14)
        body.setLayout(middle)

        self.derived, gear = DerivedTraits(subject), Gear(subject)
        gear.picker_requested.connect(self.open_picker)
        health, pools = Health(subject), Pools(subject)
        self._parts = (traits, talents, health, pools, gear, self.derived)
        # Pools come and go as traits are set, and would move the gear from under the pointer.
        margin.setLayout(column(health, gear, pools, self.derived, None, margin=12, spacing=8))
        self.setAcceptDrops(True)

    def _about_fields(self) -> QGridLayout:
        grid = columns()
        grid.setVerticalSpacing(0)
        spare = -len(self._subject.desk.rules.about) % COLUMNS
        for index, field in enumerate(self._subject.desk.rules.about):
            line = SheetLine(
                self._subject, Text(field.label, partial(_about, field.key), partial(_described, field.key))
            )
            line.setPlaceholderText("…")
            line.setToolTip(tip(field.hint))
            line.setStyleSheet(_QUIET)
            line.setMinimumWidth(40)
            line.returnPressed.connect(line.focusNextChild)
            self._texts.append(line.bound)
            label = Label(field.label, "muted")
            label.setIndent(INSET)
            # The Concept is the longest, so it has any column that the others leave over.
            place, wide = (index + spare, 1) if index else (0, 1 + spare)
            grid.addLayout(row(label, line, spacing=4), place // COLUMNS, place % COLUMNS, 1, wide)
        return grid

    def show_character(self, character: Character) -> None:
        for text in self._texts:
            text.show(character)
        self._standing.setText(standing_in_cast(self._subject.desk.world, character))
        for part in self._parts:
            part.show_character(character)
        if character.id != self._shown:
            self._shown = character.id
            for area in self._areas:
                area.verticalScrollBar().setValue(0)

    def rename(self) -> None:
        self.close_picker()
        self._areas[0].verticalScrollBar().setValue(0)
        self.name.setFocus()
        self.name.selectAll()

    def close_picker(self) -> None:
        if self.picker and self.picker.isVisible():
            # Qt would hand the focus to whatever comes next in the window.
            self.setFocus()
            self.picker.hide()

    def open_picker(self) -> None:
        """It lies over the middle of the sheet, next to the gear."""
        if self.picker is None:
            self.picker = GearPicker(self._subject)
            self.picker.dismissed.connect(self.close_picker)
            self._stack.addWidget(self.picker, 0, 0, Qt.AlignmentFlag.AlignRight)
        if self.picker.isHidden():
            self.picker.search.clear()
        self.picker.load()
        self.picker.show()
        self.picker.search.begin()

    def dragEnterEvent(self, event: QDragEnterEvent) -> None:
        event.setAccepted(event.mimeData().hasFormat(drags.mime_type("entries")))

    def dropEvent(self, event: QDropEvent) -> None:
        event.acceptProposedAction()
        receive(self._subject.desk, drags.unpack(event.mimeData(), "entries"), [self._subject.id])
