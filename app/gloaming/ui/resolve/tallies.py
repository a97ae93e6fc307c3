"""Every pool and threshold as a column of named lines, each of which can be switched off."""

import itertools
from collections.abc import Callable

from PySide6.QtCore import QSize, Qt
from PySide6.QtGui import QKeyEvent, QResizeEvent
from PySide6.QtWidgets import QCheckBox, QComboBox, QGridLayout, QLineEdit, QSizePolicy, QWidget

from gloaming.rules import limits
from gloaming.rules.action import Modifier
from gloaming.rules.events import Tally
from gloaming.rules.wording import signed
from gloaming.ui.resolve.chart import OddsChart, summarize
from gloaming.ui.resolve.draft import Draft
from gloaming.ui.resolve.rows import Pool, show_if
from gloaming.ui.widgets.basics import Button, Label, column, literal, row, rule, tip
from gloaming.ui.widgets.controls import NumberBox
from gloaming.ui.widgets.menu import ENTER

_TOTALS = 4
"""As many as the dialog's foot has room to repeat."""
_CHART_LINES = 4
"""A first column that is this much longer than the rest leaves a gap worth filling with the odds."""


def _title(draft: Draft, tally: Tally) -> str:
    plain = draft.goes_unnamed(tally.who) or (tally.who in ("", draft.action.by) and len(draft.attackers) == 1)
    aimed = tally.against and tally.who in draft.attackers and draft.bystanders
    title = f"{tally.title} on {draft.name(tally.against)}" if aimed else tally.title
    return title if plain else f"{title} · {draft.name(tally.who)}"


class _Switch(QCheckBox):
    """Wraps its label to the column's width, which a check box does not do by itself."""

    def __init__(self) -> None:
        super().__init__()
        self._label = ""
        self._one_line = super().sizeHint()
        policy = QSizePolicy(QSizePolicy.Policy.Ignored, QSizePolicy.Policy.Minimum)
        policy.setHeightForWidth(True)
        self.setSizePolicy(policy)
        self.setFocusPolicy(Qt.FocusPolicy.TabFocus)

    def set_label(self, label: str) -> None:
        self._label = label
        lines = self._wrapped(self.width())
        self.setText(literal("\n".join(lines)))
        self.setToolTip(tip(label) if " ".join(lines) != label else "")

    def _wrapped(self, width: int) -> list[str]:
        metrics, (first, *words) = self.fontMetrics(), self._label.split(" ")
        room, lines = width - metrics.height() - 6, [first]
        for word in words:
            longer = f"{lines[-1]} {word}"
            lines[-1:] = [longer] if metrics.horizontalAdvance(longer) <= room else [lines[-1], word]
        return [metrics.elidedText(each, Qt.TextElideMode.ElideRight, room) for each in lines]

    def sizeHint(self) -> QSize:
        return self._one_line.expandedTo(QSize(0, self.fontMetrics().height()))

    def minimumSizeHint(self) -> QSize:
        return self.sizeHint()

    def heightForWidth(self, width: int) -> int:
        return self.sizeHint().height() + (len(self._wrapped(width)) - 1) * self.fontMetrics().lineSpacing()

    def resizeEvent(self, event: QResizeEvent) -> None:
        self.set_label(self._label)


class _Line(QWidget):
    def __init__(self, draft: Draft, changed: Callable[[], None]) -> None:
        super().__init__()
        self._draft, self._changed = draft, changed
        self._switch, self._number = _Switch(), Label()
        self._remove: Button | None = None
        self._switch.clicked.connect(self._switched)
        self._row = row(self._switch, self._number, spacing=4)
        self._row.setStretch(0, 1)
        self.setLayout(self._row)

    def show_line(self, tally: Tally, line: Modifier, first: bool) -> None:
        self._tally, self._line = tally, line
        label, number = line
        self._switch.set_label(label)
        self._switch.setAccessibleName(f"{tally.title}: {label}")
        self._switch.setChecked(label not in tally.off)
        self._number.setText(signed(number).lstrip("+") if first else signed(number))
        self._number.setEnabled(label not in tally.off)
        own = (tally.key, line) in self._draft.action.added
        if own and not self._remove:
            self._remove = Button("×", self._removed, role="quiet")
            self._remove.setFixedHeight(self._switch.sizeHint().height())
            self._row.insertWidget(1, self._remove)
        if self._remove:
            self._remove.setAccessibleName(f"Remove {label}")
            show_if(self._remove, own)

    def _switched(self, on: bool) -> None:
        self._draft.switch(self._tally, self._line[0], on)
        self._changed()

    def _removed(self) -> None:
        self._draft.remove_line(self._tally, self._line)
        self._changed()


class _Column(QWidget):
    def __init__(self, draft: Draft, changed: Callable[[], None]) -> None:
        super().__init__()
        self._draft = draft
        self._title = Label(role="heading", wrap=True)
        self._unit, self._total = Label(role="strong"), Label(role="strong")
        lines = column(spacing=3)
        self._lines = Pool(lambda: _Line(draft, changed), lines.addWidget)
        self.setLayout(column(self._title, lines, None, rule(), row(self._unit, None, self._total), spacing=4))
        self.setSizePolicy(QSizePolicy.Policy.Ignored, QSizePolicy.Policy.Preferred)

    def show_tally(self, tally: Tally, *, follows_own: bool) -> None:
        # A long title has no room for a name that the column before it has just given.
        self._title.setText(tally.title if follows_own and " against " in tally.title else _title(self._draft, tally))
        self._unit.setText(tally.unit)
        self._total.setText(signed(tally.total).lstrip("+"))
        self._total.setAccessibleName(f"{tally.title} total")
        for index, (widget, line) in enumerate(zip(self._lines.take(len(tally.lines)), tally.lines, strict=True)):
            widget.show_line(tally, line, not index)


class Tallies(QWidget):
    """The columns, with the odds beside them where there is room and below them where there is not."""

    def __init__(self, draft: Draft, changed: Callable[[], None]) -> None:
        super().__init__()
        self._draft = draft
        self._grid = QGridLayout(self)
        self._grid.setContentsMargins(0, 0, 0, 0)
        self._grid.setHorizontalSpacing(24)
        self._grid.setVerticalSpacing(10)
        self._columns = Pool(lambda: _Column(draft, changed), self._grid.addWidget)
        self._chart = OddsChart()
        self._arranged: tuple[int, bool, bool] | None = None
        self.chances = ""

    @property
    def is_empty(self) -> bool:
        return not self._columns.shown

    def refresh(self, *, narrow: bool) -> None:
        tallies, odds = self._draft.tallies(), self._draft.odds()
        columns = self._columns.take(len(tallies))
        lengths = [len(each.lines) for each in tallies]
        lopsided = odds is not None and len(lengths) > 2 and lengths[0] - max(lengths[1:]) >= _CHART_LINES
        if (len(columns), narrow, lopsided) != self._arranged:
            self._arranged = len(columns), narrow, lopsided
            self._arrange(columns, narrow, lopsided)
        for at, (widget, tally) in enumerate(zip(columns, tallies, strict=True)):
            widget.show_tally(tally, follows_own=at > 0 and tallies[at - 1].who == tally.who)
        self.chances = ""
        if odds:
            self.chances = summarize(odds, self._draft.name(odds.who), standing=self._draft.is_standing(odds.who))
            self._chart.show_odds(odds, self.chances or "of each result")
            totals = (f"{each.title} {signed(each.total).lstrip('+')}" for each in tallies[:_TOTALS])
            self.chances = " · ".join(filter(None, (self.chances, *totals)))
        show_if(self._chart, odds is not None)
        show_if(self, bool(tallies or odds))

    def _arrange(self, columns: list[_Column], narrow: bool, lopsided: bool) -> None:
        count = len(columns)
        across = 4 if count > 3 or count == 2 else 3
        if narrow and count in (2, 4):
            across = 2
        # Not `takeAt`: the old item would live on, and be told of new heights in place of the new one.
        for child in self.children():
            if isinstance(child, QWidget):
                self._grid.removeWidget(child)
        tucked = lopsided and count == across
        for index, widget in enumerate(columns):
            if tucked and not index:
                self._grid.addWidget(widget, 0, 0, 3, 1, Qt.AlignmentFlag.AlignTop)
            else:
                self._grid.addWidget(widget, *divmod(index, across))
        down, left = (1, 1) if tucked else divmod(count, across)
        if across - left < 2:
            down, left = down + 1, 0
        # Its second row takes the spare height, so that totals beside it stay under their lines.
        self._grid.addWidget(self._chart, down, left, 2, across - left)
        for index in range(self._grid.rowCount()):
            self._grid.setRowStretch(index, 1 if index == down + 1 else 0)
        for index in range(4):
            self._grid.setColumnStretch(index, 1 if index < across else 0)


class ModifierForm(QWidget):
    """Adds a line of the Storyteller's own to any tally."""

    def __init__(self, draft: Draft, added: Callable[[], None]) -> None:
        super().__init__()
        self._draft, self._added = draft, added
        self._tallies: list[Tally] = []
        self._number, self._reason = NumberBox(-limits.RATING, limits.RATING), QLineEdit()
        self._number.setAccessibleName("Size of the modifier")
        self._number.setValue(1)
        self._reason.setAccessibleName("Reason for the modifier")
        self._reason.setPlaceholderText("Reason, such as Bad light")
        self._reason.setMaxLength(limits.NAME)
        self._tally = QComboBox()
        self._tally.setAccessibleName("What the modifier changes")
        self._tally.setSizeAdjustPolicy(QComboBox.SizeAdjustPolicy.AdjustToContents)
        add = Button("Add", self._add, key="Enter")
        self.setLayout(row(self._number, self._reason, Label("to", "muted"), self._tally, add))

    def minimumSizeHint(self) -> QSize:
        return QSize(0, super().minimumSizeHint().height())

    def refresh(self) -> None:
        before, self._tallies = self._tallies, self._draft.tallies()
        if [each.key for each in before] != [each.key for each in self._tallies]:
            self._tally.clear()
            self._tally.addItems([_title(self._draft, each) for each in self._tallies])

    def begin(self) -> None:
        self._number.setFocus()
        self._number.selectAll()

    def keyPressEvent(self, event: QKeyEvent) -> None:
        if event.key() in ENTER:
            self._add()
        else:
            super().keyPressEvent(event)

    def _add(self) -> None:
        tally, reason = self._tallies[self._tally.currentIndex()], " ".join(self._reason.text().split()) or "Modifier"
        # Lines are switched by their labels, so no two may share one.
        labels = itertools.chain([reason], (f"{reason} {n}" for n in itertools.count(2)))
        label = next(each for each in labels if each not in dict(tally.lines))
        self._draft.add_line(tally, (label, int(self._number.value())))
        self._reason.clear()
        self._added()
