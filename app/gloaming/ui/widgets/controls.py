"""A control for each type of field, so that every form is built from the rules' own descriptions."""

from collections.abc import Callable
from dataclasses import dataclass

from PySide6.QtCore import QDeadlineTimer, QModelIndex, QPersistentModelIndex, QSize, Qt
from PySide6.QtGui import QKeyEvent, QPainter, QPaintEvent, QWheelEvent
from PySide6.QtWidgets import (
    QApplication,
    QCheckBox,
    QComboBox,
    QDoubleSpinBox,
    QLineEdit,
    QMenu,
    QStyle,
    QStyledItemDelegate,
    QStyleOptionComboBox,
    QStyleOptionViewItem,
    QWidget,
)

from gloaming.rules import wording
from gloaming.rules.fields import Field
from gloaming.rules.values import Value
from gloaming.ui import theme
from gloaming.ui.widgets.basics import Button, frame, literal, row, tip


@dataclass(frozen=True)
class Control:
    widget: QWidget
    value: Callable[[], Value]
    show: Callable[[Value | None], None]
    """Sets it without counting as an edit."""


def control(field: Field, edited: Callable[[], object], *, unit: str = "", round_seconds: int = 0) -> Control:
    """A flag carries its own label; any other needs one beside it. Fields that name things need their choices."""
    showing = False

    def changed(*_: object) -> None:
        if not showing:
            edited()

    match field.type:
        case "flag":
            made = _flag(field, changed)
        case "number" | "length":
            made = _number(field, changed, unit)
        case "duration":
            made = _duration(field, changed, round_seconds)
        case "characters" | "names" if field.choices or field.type == "characters":
            made = _several(field, changed)
        case "text" | "names":
            made = _text(field, changed)
        case _:
            made = _choice(field, changed)

    def show(value: Value | None) -> None:
        nonlocal showing
        showing = True
        if value != made.value():
            made.show(field.default if value is None else value)
        showing = False

    made.widget.setAccessibleName(field.label)
    made.widget.setToolTip(tip(field.hint))
    show(None)
    return Control(made.widget, made.value, show)


class NumberBox(QDoubleSpinBox):
    """Shows no more decimals than its value has."""

    def __init__(self, low: float, high: float, decimals: int = 0) -> None:
        super().__init__()
        self.setDecimals(decimals)
        self.setRange(low, high)
        self.setFocusPolicy(Qt.FocusPolicy.StrongFocus)

    def textFromValue(self, value: float) -> str:
        return f"{value:.10g}".replace(".", self.locale().decimalPoint())

    def number(self) -> float:
        return int(self.value()) if self.value().is_integer() else self.value()

    def wheelEvent(self, event: QWheelEvent) -> None:
        """Scrolling a form must not change what passes under the pointer."""
        if self.hasFocus():
            super().wheelEvent(event)
        else:
            event.ignore()


class _ChoiceRow(QStyledItemDelegate):
    """Rows tall enough to point at, and a separator that shows in both themes."""

    @staticmethod
    def _separates(index: QModelIndex | QPersistentModelIndex) -> bool:
        return bool(index.data(Qt.ItemDataRole.AccessibleDescriptionRole) == "separator")

    def sizeHint(self, option: QStyleOptionViewItem, index: QModelIndex | QPersistentModelIndex) -> QSize:
        return QSize(0, 9) if self._separates(index) else super().sizeHint(option, index).expandedTo(QSize(0, 24))

    def paint(
        self, painter: QPainter, option: QStyleOptionViewItem, index: QModelIndex | QPersistentModelIndex
    ) -> None:
        if self._separates(index):
            painter.fillRect(option.rect.adjusted(4, 4, -4, -4), theme.color("outline"))  # type: ignore[attr-defined, unused-ignore]
        else:
            super().paint(painter, option, index)


class ChoiceBox(QComboBox):
    """Leaves the wheel to the form that it is in, and any digit that begins none of its choices."""

    _MEASURED = 300

    def __init__(self) -> None:
        super().__init__()
        self.setFocusPolicy(Qt.FocusPolicy.StrongFocus)
        self._typing = QDeadlineTimer(0)

    def showPopup(self) -> None:
        if not isinstance(self.itemDelegate(), _ChoiceRow):
            self.setItemDelegate(_ChoiceRow(self))
        # The list has room for its choices, even where the box has not.
        widths = (
            self.fontMetrics().horizontalAdvance(self.itemText(n)) for n in range(min(self.count(), self._MEASURED))
        )
        line = self.fontMetrics().height()
        self.view().setMinimumWidth(min(max(widths, default=0) + 2 * line, 40 * line))
        super().showPopup()

    def shown_text(self) -> str:
        """As much of the choice as fits."""
        self.initStyleOption(option := QStyleOptionComboBox())
        parts = QStyle.ComplexControl.CC_ComboBox, option, QStyle.SubControl.SC_ComboBoxEditField
        room = self.style().subControlRect(*parts, self).width()
        return self.fontMetrics().elidedText(self.currentText(), Qt.TextElideMode.ElideRight, room)

    def paintEvent(self, event: QPaintEvent) -> None:
        """Qt would cut a long choice off in the middle of a letter."""
        if self.isEditable() or (text := self.shown_text()) == self.currentText():
            super().paintEvent(event)
            return
        self.initStyleOption(option := QStyleOptionComboBox())
        option.currentText = text  # type: ignore[attr-defined, unused-ignore]
        with QPainter(self) as painter:
            self.style().drawComplexControl(QStyle.ComplexControl.CC_ComboBox, option, painter, self)
            self.style().drawControl(QStyle.ControlElement.CE_ComboBoxLabel, option, painter, self)

    def _spare_long_lists(self) -> None:
        """Qt measures every choice, twice over. A box of thousands gets a usual name's width instead."""
        if self.count() > self._MEASURED and not self.minimumContentsLength():
            self.setMinimumContentsLength(18)
            self.setSizeAdjustPolicy(QComboBox.SizeAdjustPolicy.AdjustToMinimumContentsLengthWithIcon)

    def sizeHint(self) -> QSize:
        self._spare_long_lists()
        return super().sizeHint()

    def minimumSizeHint(self) -> QSize:
        self._spare_long_lists()
        return super().minimumSizeHint()

    def wheelEvent(self, event: QWheelEvent) -> None:
        event.ignore()

    def keyPressEvent(self, event: QKeyEvent) -> None:
        letter = event.text() if event.text().isalpha() and self._typing.hasExpired() and not event.modifiers() else ""
        afresh = letter and not self.isEditable() and not self.currentText().casefold().startswith(letter.casefold())
        if event.text() == " " and not self._typing.hasExpired():
            # Within a name it is text, and does not open the list.
            event = QKeyEvent(event.type(), Qt.Key.Key_unknown, event.modifiers(), " ")
        if event.key() != Qt.Key.Key_Space:
            typed = bool(event.text()) and event.text().isprintable()
            self._typing.setRemainingTime(QApplication.keyboardInputInterval() if typed else 0)
        if event.text().isdigit() and self.findText(event.text(), Qt.MatchFlag.MatchStartsWith) < 0:
            event.ignore()
            return
        super().keyPressEvent(event)
        # Qt looks on from the present choice, and so would pass over what is carried, which is listed first.
        if afresh and 0 <= (first := self.findText(letter, Qt.MatchFlag.MatchStartsWith)) != self.currentIndex():
            self.setCurrentIndex(first)
            self.activated.emit(first)


class _Amount(NumberBox):
    """Letters after the number choose its unit, as in “1w” or “2 days”."""

    def __init__(self, unit: QComboBox) -> None:
        super().__init__(0, 9999)
        self._unit, self._word = unit, ""

    def keyPressEvent(self, event: QKeyEvent) -> None:
        if event.text().isalpha() and not event.modifiers() & Qt.KeyboardModifier.AltModifier:
            self._word += event.text()
            if (index := self._unit.findText(self._word, Qt.MatchFlag.MatchStartsWith)) >= 0:
                self._unit.setCurrentIndex(index)
            elif len(self._word) == 1:
                # No unit begins that way, and the one on show must not pass for what was typed.
                self._word = ""
                self._unit.showPopup()
        else:
            self._word = ""
            if event.text() != " ":
                super().keyPressEvent(event)


def _flag(field: Field, changed: Callable[..., None]) -> Control:
    box = QCheckBox(literal(field.label))
    box.toggled.connect(changed)
    return Control(box, box.isChecked, lambda value: box.setChecked(bool(value)))


def _number(field: Field, changed: Callable[..., None], unit: str) -> Control:
    box = NumberBox(field.low, field.high, 2 if field.type == "length" else 0)
    if unit and field.type == "length":
        box.setSuffix(f" {unit}")
    last = box.value()

    def moved(value: float) -> None:
        # Qt also reports a value that Enter has left as it was.
        nonlocal last
        if value != last:
            last = value
            changed()

    box.valueChanged.connect(moved)
    return Control(box, box.number, lambda value: box.setValue(value if isinstance(value, int | float) else 0))


def _duration(field: Field, changed: Callable[..., None], round_seconds: int) -> Control:
    units = {"second": 1, "round": round_seconds, "minute": wording.MINUTE, "hour": wording.HOUR}
    units |= {"day": wording.DAY, "week": wording.WEEK, "month": wording.MONTH}
    units = {name: seconds for name, seconds in units.items() if seconds}
    unit = ChoiceBox()
    # Its width is settled once, perhaps while the names are singular.
    unit.setMinimumContentsLength(7)
    amount = _Amount(unit)
    amount.setAccessibleName(f"{field.label}: how many")
    unit.setAccessibleName(f"{field.label}: unit")
    for name, seconds in units.items():
        unit.addItem(wording.plural(name), seconds)

    def agree(number: float) -> None:
        for index, name in enumerate(units):
            unit.setItemText(index, name if number == 1 else wording.plural(name))

    amount.valueChanged.connect(agree)
    amount.valueChanged.connect(changed)
    unit.currentIndexChanged.connect(changed)

    def show(value: Value | None) -> None:
        seconds = value if isinstance(value, int) else 0
        size = max(each for each in units.values() if seconds % each == 0) if seconds else wording.MINUTE
        unit.setCurrentIndex(unit.findData(size))
        amount.setMaximum(max(9999, seconds // size))
        amount.setValue(seconds // size)

    return Control(frame("", row(amount, unit, spacing=4)), lambda: int(amount.value() * unit.currentData()), show)


def _text(field: Field, changed: Callable[..., None]) -> Control:
    line = QLineEdit()
    line.textChanged.connect(changed)

    def value() -> Value:
        return tuple(filter(None, map(str.strip, line.text().split(",")))) if field.type == "names" else line.text()

    return Control(
        line, value, lambda value: line.setText(", ".join(value) if isinstance(value, tuple) else str(value or ""))
    )


def _choice(field: Field, changed: Callable[..., None]) -> Control:
    box = ChoiceBox()
    box.setMaxVisibleItems(16)
    for choice in field.choices:
        box.addItem(choice.label, choice.key)
    box.currentIndexChanged.connect(changed)
    return Control(
        box, lambda: str(box.currentData() or ""), lambda value: box.setCurrentIndex(box.findData(value or ""))
    )


def _several(field: Field, changed: Callable[..., None]) -> Control:
    button = Button("")
    menu = QMenu(button)
    button.setMenu(menu)
    chosen: list[str] = []

    def show(value: Value | None) -> None:
        chosen[:] = value if isinstance(value, tuple) else ()
        names = [field.label_of(key) for key in chosen]
        button.setText(literal(f"{len(names)} chosen" if len(names) > 2 else ", ".join(names) or "None") + " ▾")

    def toggle(key: str) -> None:
        show(tuple(each for each in chosen if each != key) if key in chosen else (*chosen, key))
        changed()

    def fill() -> None:
        menu.clear()
        for choice in field.choices:
            action = menu.addAction(literal(choice.label))
            action.setCheckable(True)
            action.setChecked(choice.key in chosen)
            action.triggered.connect(lambda _=False, key=choice.key: toggle(key))

    menu.aboutToShow.connect(fill)
    return Control(button, lambda: tuple(chosen), show)
