"""Above the initiative list: the encounter, its round, and the sides as places to drop."""

from PySide6.QtCore import Qt
from PySide6.QtGui import QDragEnterEvent, QDragLeaveEvent, QDropEvent, QFocusEvent, QKeyEvent, QPainter, QPaintEvent
from PySide6.QtWidgets import QLineEdit, QSizePolicy, QWidget

from gloaming.rules import roster
from gloaming.rules.encounter import Encounter
from gloaming.ui import drags, theme
from gloaming.ui.table import menus
from gloaming.ui.table.cards import side_inks
from gloaming.ui.table.gestures import Gestures, cargo_of
from gloaming.ui.widgets.basics import Button, ElidedLabel, clear, column, literal, row, tip
from gloaming.ui.widgets.flow import Flow
from gloaming.ui.widgets.menu import ENTER, Menu


def _progress(encounter: Encounter) -> str:
    return "Ended" if encounter.finished else f"Round {encounter.round:,}" if encounter.running else "Not started"


class SideButton(Button):
    """A click selects the side's members. With no side, it makes a new one."""

    def __init__(self, gestures: Gestures, side: str, ink: str, members: int) -> None:
        label = f"{side}  {members}" if members else side or "+ Side"
        super().__init__(label, self._clicked, checkable=True)
        self.gestures, self.side, self.ink = gestures, side, ink
        self.setAccessibleName(f"Side: {side}" if side else "New side")
        self.setFont(theme.font("small"))
        self.setAcceptDrops(True)
        hint = "Drop characters here to put them on this side."
        self.setToolTip(tip(f"{hint} Click to select it." if side else hint))

    def _members(self) -> list[str]:
        return [each.id for each in self.gestures.spot.combatants if each.side == self.side]

    def _clicked(self) -> None:
        self.setChecked(False)
        if self.side:
            self.gestures.spot.select(self._members())
        else:
            self.gestures.new_side(self.gestures.spot.selected)

    def dragEnterEvent(self, event: QDragEnterEvent) -> None:
        cargo = cargo_of(event.mimeData())
        event.setAccepted(bool(self._members() if cargo == "entries" else cargo))
        self.setChecked(event.isAccepted())

    def dragLeaveEvent(self, event: QDragLeaveEvent) -> None:
        self.setChecked(False)

    def dropEvent(self, event: QDropEvent) -> None:
        self.setChecked(False)
        if cargo := cargo_of(event.mimeData()):
            event.accept()
            ids = drags.unpack(event.mimeData(), cargo)
            self.gestures.page.setFocus()
            if cargo == "entries":
                self.gestures.use(ids, self._members())
            elif not self.side:
                self.gestures.new_side(ids)
            elif cargo == "combatants":
                self.gestures.set_side(ids, self.side)
            else:
                self.gestures.add(ids, self.side)

    def paintEvent(self, event: QPaintEvent) -> None:
        super().paintEvent(event)
        if self.ink:
            with QPainter(self) as painter:
                painter.fillRect(7, self.height() - 3, self.width() - 14, 2, theme.color(self.ink))


class Switcher(Button):
    """The encounter's name, as a heading that opens the list of encounters."""

    def paintEvent(self, event: QPaintEvent) -> None:
        with QPainter(self) as painter:
            name = self.text().replace("&&", "&")
            name = self.fontMetrics().elidedText(name, Qt.TextElideMode.ElideRight, self.width() - 18)
            painter.setPen(theme.color("accent" if self.underMouse() or self.hasFocus() else "text"))
            painter.drawText(self.rect(), Qt.AlignmentFlag.AlignLeft | Qt.AlignmentFlag.AlignVCenter, f"{name}  ▾")


class NameField(QLineEdit):
    """Stands in for a new encounter's name, so that it can be typed at once. A click elsewhere carries on."""

    def __init__(self, gestures: Gestures, switcher: Switcher) -> None:
        super().__init__()
        self.gestures, self._switcher = gestures, switcher
        self.naming = ""
        """The encounter's id."""
        self.setAccessibleName("Name of the new encounter")
        self.setSizePolicy(QSizePolicy.Policy.Ignored, QSizePolicy.Policy.Fixed)
        # What lies below must not move under the click that ends the typing.
        switcher.setMinimumHeight(self.sizeHint().height())
        self.hide()
        gestures.encounter_made.connect(self._begin)
        gestures.desk.flush_requested.connect(self.finish)

    def _begin(self) -> None:
        if encounter := self.gestures.desk.world.encounter:
            self.naming = encounter.id
            self.setText(encounter.name)
            self._switcher.hide()
            self.show()
            self.setFocus()
            self.selectAll()

    def finish(self, keep: bool = True) -> None:
        id, self.naming = self.naming, ""
        if not id:
            return
        if self.hasFocus():
            self.gestures.page.setFocus()
        self.hide()
        self._switcher.show()
        if keep and self.isModified() and self.text().strip():
            self.gestures.desk.do("Name the encounter", lambda play: roster.rename_encounter(play, id, self.text()))

    def keyPressEvent(self, event: QKeyEvent) -> None:
        if event.key() in (*ENTER, Qt.Key.Key_Escape):
            self.finish(keep=event.key() in ENTER)
        else:
            super().keyPressEvent(event)

    def focusOutEvent(self, event: QFocusEvent) -> None:
        super().focusOutEvent(event)
        if event.reason() not in (Qt.FocusReason.PopupFocusReason, Qt.FocusReason.ActiveWindowFocusReason):
            self.finish()


class Header(QWidget):
    def __init__(self, gestures: Gestures) -> None:
        super().__init__()
        self.gestures = gestures
        self.switcher = Switcher("", self.show_encounters, role="quiet")
        self.switcher.setFont(theme.font("strong"))
        self.switcher.setSizePolicy(QSizePolicy.Policy.Ignored, QSizePolicy.Policy.Fixed)
        self.switcher.setAccessibleName("Encounters")
        self.switcher.setToolTip(tip("Switch, rename or delete encounters (L)"))
        self._name = NameField(gestures, self.switcher)
        new = Button("+ New", gestures.new_encounter, role="quiet")
        new.setAccessibleName("New encounter")
        self.round = ElidedLabel(role="muted")
        self.round.setSizePolicy(QSizePolicy.Policy.Ignored, QSizePolicy.Policy.Preferred)
        self.advance = Button("Start", gestures.turns.advance, key="Space", role="primary")
        self.end = Button("End", gestures.turns.end_fight)
        self.end.setAccessibleName("End fight")
        self.initiative = Button("Initiative", self._show_initiative)
        self.initiative.setFont(theme.font("small"))
        self._sides = Flow(4)
        self._counts: list[tuple[str, int]] = []
        top = row(self.switcher, self._name, new)
        turn = row(self.round, self.end, self.advance, spacing=6)
        top.setStretch(0, 1)
        top.setStretch(1, 1)
        turn.setStretch(0, 1)
        sides = row(self._sides, self.initiative, spacing=0)
        sides.setStretch(0, 1)
        sides.setAlignment(self.initiative, Qt.AlignmentFlag.AlignTop)
        self.setLayout(column(top, turn, sides, spacing=6))

    def refresh(self) -> None:
        encounter, spot = self.gestures.desk.world.encounter, self.gestures.spot
        if not encounter or encounter.id != self._name.naming:
            self._name.finish(keep=False)
        self.switcher.setText(literal(encounter.name if encounter else "No encounter yet"))
        self.round.setText(_progress(encounter) if encounter else "")
        self.advance.set_label("Next turn" if spot.running else "Start")
        self.advance.setEnabled(bool(spot.combatants))
        self.end.setVisible(spot.running)
        self.initiative.setEnabled(bool(spot.combatants))
        counts = [(side, sum(each.side == side for each in spot.combatants)) for side in self.gestures.sides()]
        if counts != self._counts:
            self._counts, inks = counts, side_inks(spot.combatants)
            clear(self._sides)
            for side, members in [*counts, ("", 0)]:
                self._sides.addWidget(SideButton(self.gestures, side, inks.get(side, ""), members))

    def show_encounters(self) -> None:
        menus.encounter_menu(self.gestures, self).under(self.switcher)

    def _show_initiative(self) -> None:
        menu = Menu(self)
        menu.item("Roll for everyone", self.gestures.turns.roll_initiative, "Shift+I")
        menu.item("Type the scores…", self.gestures.turns.type_initiative, "I")
        menu.under(self.initiative)
