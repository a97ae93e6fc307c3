"""The dialog's control for one field. Most are the shared ones; flags, distances and characters are its own."""

from collections.abc import Callable
from functools import partial

from PySide6.QtCore import QSignalBlocker, QSize
from PySide6.QtWidgets import QAbstractSpinBox, QCheckBox, QComboBox, QMenu, QSizePolicy, QWidget

from gloaming.rules.fields import Choice, Field
from gloaming.rules.prepare import Offer
from gloaming.rules.values import Value, evolve
from gloaming.ui.resolve.alt_keys import letter_for
from gloaming.ui.resolve.draft import Draft
from gloaming.ui.resolve.people import DropButton, PeopleButton
from gloaming.ui.resolve.rows import show_if
from gloaming.ui.widgets.basics import Button, Label, column, literal, row, tip
from gloaming.ui.widgets.controls import Control, NumberBox, control

_VARIES = "Varies"
_BOX, _WIDE_BOX = 4, 5
"""In lines of text."""


class Caption(Label):
    """Alt and its underlined letter lead to its control."""

    def __init__(self, words: str = "") -> None:
        super().__init__(words, "heading")
        self.words, self._letter = words, ""

    def set_words(self, words: str) -> None:
        self.words = words
        at = words.lower().find(self._letter)
        self.setText(f"{literal(words[:at])}&{literal(words[at:])}" if self._letter and at >= 0 else words)

    def lead_to(self, widget: QWidget, label: str) -> None:
        """`label` is its words without whatever is added to them, such as the shots left."""
        if not self._letter:
            self._letter = letter_for(label)
            self.setBuddy(widget.findChild(QAbstractSpinBox) or widget)
            self.set_words(self.words)


def captioned(caption: Label, widget: QWidget, holder: QWidget | None = None) -> QWidget:
    holder = holder or QWidget()
    holder.setLayout(column(caption, widget, spacing=3))
    widget.setSizePolicy(QSizePolicy.Policy.Minimum, QSizePolicy.Policy.Fixed)
    widget.setFixedHeight(widget.fontMetrics().height() + 14)
    return holder


class Input(QWidget):
    """Shows a field's value for all targets, or for one. Laid `over` a table, it needs no caption."""

    def __init__(self, draft: Draft, field: Field, changed: Callable[[], None], over: QWidget | None = None) -> None:
        super().__init__(over)
        self._draft, self.field, self._changed, self._compact = draft, field, changed, over is not None
        self._who = ""
        self._listed: tuple[Choice, ...] = ()
        self.caption: Caption | None = None
        self._bands: DropButton | None = None
        self._control = self._make()
        self.widget = shown = self._control.widget
        if field.key == "distance":
            shown = self._with_bands()
        if field.type == "flag" or self._compact:
            self.setLayout(row(shown))
        else:
            self.caption = Caption()
            captioned(self.caption, shown, self)

    def _make(self) -> Control:
        field, rules = self.field, self._draft.world.ruleset
        if field.type == "flag":
            chip = QCheckBox() if self._compact else Button(field.label, checkable=True)
            chip.clicked.connect(self._set)
            return Control(chip, chip.isChecked, lambda value: chip.setChecked(bool(value)))
        if field.type in ("character", "characters"):
            return self._people(several=field.type == "characters")
        made = control(
            evolve(field, choices=()),
            self._edited,
            unit=rules.unit,
            round_seconds=rules.round_seconds,
        )
        line = self.fontMetrics().height()
        if self._compact:
            made.widget.setSizePolicy(QSizePolicy.Policy.Ignored, QSizePolicy.Policy.Preferred)
        elif isinstance(made.widget, QAbstractSpinBox):
            made.widget.setFixedWidth(line * (_WIDE_BOX if field.type == "length" else _BOX))
        elif isinstance(made.widget, QComboBox):
            # The list changes with who acts. Only a long name of the table's own is cut short.
            made.widget.setSizeAdjustPolicy(QComboBox.SizeAdjustPolicy.AdjustToContents)
            made.widget.setMaximumWidth(line * 22)
            made.widget.setPlaceholderText(_VARIES)
        return made

    def _people(self, *, several: bool) -> Control:
        def picked(ids: tuple[str, ...]) -> None:
            self._set(ids if several else "".join(ids))

        def show(value: Value | None) -> None:
            button.show_ids(value if isinstance(value, tuple) else (str(value or ""),), self._draft.action.by)

        button = PeopleButton(self._draft.world, self.field.label, picked, several=several, empty="Nobody")
        button.extras_first = self.field.extras_first
        button.setToolTip(tip(self.field.hint))
        return Control(button, lambda: button.ids, show)

    def _with_bands(self) -> QWidget:
        self._bands = _BandButton("", self._offer_bands)
        self._bands.setToolTip(tip("Pick the distance by band."))
        both = QWidget()
        side_by_side = row(self.widget, self._bands, spacing=3)
        if self._compact:
            side_by_side.setStretch(0, 1)
        else:
            side_by_side.addStretch()
        both.setLayout(side_by_side)
        return both

    def _offer_bands(self) -> None:
        draft, menu = self._draft, QMenu(self)
        menu.aboutToHide.connect(menu.deleteLater)
        unit = draft.world.ruleset.unit
        if any(draft.on_board(who) is not None for who in ((self._who,) if self._who else draft.action.targets)):
            menu.addAction("As on the board", lambda: self._set(None))
        for band in draft.bands():
            reach = min(band.reach, self.field.high)
            menu.addAction(literal(f"{band.label}, to {reach:,g} {unit}"), partial(self._set, reach))
        if self._bands:
            menu.popup(self._bands.mapToGlobal(self._bands.rect().bottomLeft()))

    def _edited(self) -> None:
        value = self._control.value()
        if not (isinstance(value, int | float) and value < self.field.low):
            self._set(value)

    def _set(self, value: Value | None) -> None:
        self._draft.set_value(self.field, value, self._who)
        self._changed()

    def show_offer(self, offer: Offer, who: str = "") -> None:
        draft, field, widget, self._who = self._draft, offer.field, self.widget, who
        if isinstance(widget, QComboBox) and field.choices != self._listed:
            self._list(widget, field)
        self.field = field
        value, varies = draft.values(who).get(field.key, field.default), False
        # What is left to spend is the first target's, which says nothing of the others.
        label = field.label if field.per_target and draft.several else offer.label
        if field.per_target and draft.several and not who:
            first, *others = draft.shared(field)
            value, varies = first or (False if field.type == "flag" else None), bool(others)
            if self.caption:
                label += ", all"
        if field.type == "entry" and value and (entry := draft.entry(field)):
            # A name that came with the action may be an alias of the one in the list.
            value = entry.name
            label += draft.world.ruleset.shots_left(entry)
        self._show(value, varies)
        if self.caption:
            self.caption.set_words(label)
        if isinstance(widget, Button) and field.type == "flag":
            reason = "" if value or varies else draft.refusal(field.key, who)
            widget.setText(literal(label))
            widget.setEnabled(not reason)
            widget.setToolTip(tip(reason or field.hint))
            widget.setAccessibleDescription(reason or field.hint)
        name = f"{field.label} for {draft.name(who)}" if who else field.label
        widget.setAccessibleName(name)
        if self._bands:
            self._show_band(self._bands, value if isinstance(value, int | float) else 0, name, varies)

    def _list(self, box: QComboBox, field: Field) -> None:
        """A line sets what the actor carries apart from the rest of the catalog."""
        actor, self._listed = self._draft.world.characters.get(self._draft.action.by), field.choices
        carried = {item.name for item in actor.gear} if actor and field.type == "entry" else set()
        with QSignalBlocker(box):
            box.clear()
            for choice in field.choices:
                box.addItem(choice.label, choice.key)
            last = max((n for n, choice in enumerate(field.choices, 1) if choice.key in carried), default=0)
            if 0 < last < box.count():
                box.insertSeparator(last)
            box.setCurrentIndex(-1)

    def _show(self, value: Value | None, varies: bool) -> None:
        widget = self.widget
        if isinstance(widget, NumberBox):
            # Varies lies below every real value, so that typing the lowest is a change too.
            lowest = self.field.low - 1 if varies else self.field.low
            value = lowest if varies else value or 0
            if widget.minimum() != lowest:
                if not varies:
                    self._control.show(value)
                widget.setMinimum(lowest)
                widget.setSpecialValueText(_VARIES if varies else "")
                if varies and not self._compact:
                    widget.setFixedWidth(self.fontMetrics().height() * _WIDE_BOX)
        elif varies:
            value = _VARIES if isinstance(widget, QComboBox) else False
        self._control.show(value)
        if isinstance(widget, QComboBox) and widget.currentIndex() < 0 and not (value or varies):
            with QSignalBlocker(widget):
                widget.setCurrentIndex(widget.findData(""))

    def _show_band(self, button: DropButton, distance: float, name: str, varies: bool) -> None:
        bands = self._draft.bands()
        beyond = "Moves into reach" if self._draft.moves_up else "Too far"
        label = next((band.label for band in bands if distance <= band.reach), beyond)
        button.show_text("" if self._compact or varies else label)
        button.setAccessibleName(f"{name} by band")
        show_if(button, bool(bands))


class _BandButton(DropButton):
    def sizeHint(self) -> QSize:
        return QSize(self.fontMetrics().horizontalAdvance(self.text()) + 24, super().sizeHint().height())
