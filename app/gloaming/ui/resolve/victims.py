"""Several victims at once: a row for each, with what differs between them and how each comes out."""

from collections.abc import Callable

from PySide6.QtCore import QModelIndex, QSize, Qt
from PySide6.QtGui import QKeyEvent, QPalette, QStandardItemModel
from PySide6.QtWidgets import (
    QAbstractButton,
    QComboBox,
    QHeaderView,
    QSizePolicy,
    QStyledItemDelegate,
    QStyleOptionViewItem,
    QTableView,
    QWidget,
)

from gloaming.rules.fields import Field
from gloaming.rules.prepare import Offer
from gloaming.rules.values import Value
from gloaming.ui import theme
from gloaming.ui.catalogs.views import tab_stops
from gloaming.ui.resolve.draft import Draft
from gloaming.ui.resolve.inputs import Input
from gloaming.ui.resolve.options import Shelf, is_set
from gloaming.ui.resolve.people import Index
from gloaming.ui.resolve.rows import show_if
from gloaming.ui.widgets.basics import Button, column, frame, row, tip
from gloaming.ui.widgets.menu import ENTER

_COLUMNS = 3
_ROWS = 12


class _Inked(QStyledItemDelegate):
    """A cell keeps its color in the picked row."""

    def initStyleOption(self, option: QStyleOptionViewItem, index: Index) -> None:
        super().initStyleOption(option, index)
        palette = option.palette  # type: ignore[attr-defined, unused-ignore]
        palette.setBrush(QPalette.ColorRole.HighlightedText, palette.text())


class _Table(QTableView):
    """Every row is text, and one set of controls lies over the row that is picked."""

    def __init__(self, draft: Draft, changed: Callable[[], None], picked: Callable[[], None]) -> None:
        super().__init__()
        self._draft, self._changed, self._picked = draft, changed, picked
        self._cells = QStandardItemModel(self)
        self._texts: dict[tuple[int, int], tuple[str, str]] = {}
        self._inputs: list[Input] = []
        self._row = 0
        self.setAccessibleName("Victims")
        self.setModel(self._cells)
        self.setItemDelegate(_Inked(self))
        self.setShowGrid(False)
        self.setWordWrap(False)
        # Copies differ only in the number at the end.
        self.setTextElideMode(Qt.TextElideMode.ElideMiddle)
        self.setTabKeyNavigation(False)
        self.setEditTriggers(QTableView.EditTrigger.NoEditTriggers)
        self.setSelectionBehavior(QTableView.SelectionBehavior.SelectRows)
        self.setSelectionMode(QTableView.SelectionMode.SingleSelection)
        self.setHorizontalScrollBarPolicy(Qt.ScrollBarPolicy.ScrollBarAlwaysOff)
        self.setSizePolicy(QSizePolicy.Policy.Minimum, QSizePolicy.Policy.Maximum)
        self.verticalHeader().hide()
        self.verticalHeader().setDefaultSectionSize(self.fontMetrics().height() + 12)
        header = self.horizontalHeader()
        header.setSectionResizeMode(QHeaderView.ResizeMode.Fixed)
        header.setDefaultAlignment(Qt.AlignmentFlag.AlignLeft)
        header.setSectionsClickable(False)
        header.setHighlightSections(False)
        header.setFont(theme.font("small"))
        self.selectionModel().currentRowChanged.connect(self._moved)
        self.clicked.connect(self._use)

    def sizeHint(self) -> QSize:
        header, rows = self.horizontalHeader(), self._cells.rowCount()
        height = header.sizeHint().height() + min(rows, _ROWS) * self.verticalHeader().defaultSectionSize()
        return QSize(header.length() + self.verticalScrollBar().sizeHint().width(), height + 2)

    def minimumSizeHint(self) -> QSize:
        return QSize(self.sizeHint().width(), min(self.sizeHint().height(), self.fontMetrics().height() * 10))

    def show_victims(self, columns: list[Offer], rest: list[Offer], picked: str) -> None:
        draft, targets = self._draft, self._draft.action.targets
        fields = [each.field for each in columns]
        if len(targets) != self._cells.rowCount() or fields != [each.field for each in self._inputs]:
            self._shape(fields, len(targets))
        for index, who in enumerate(targets):
            values, own = draft.values(who), draft.action.each.get(who, {})
            marked = any(is_set(each.field, own.get(each.field.key)) for each in rest)
            cells = (self._tell(field, values.get(field.key, field.default)) for field in fields)
            for at, text in enumerate((f"{draft.name(who)} •" if marked else draft.name(who), *cells)):
                self._put(index, at, "" if at and who == picked else text)
        self._fit_names()
        self._row = targets.index(picked)
        if self.currentIndex().row() != self._row:
            self.setCurrentIndex(self._cells.index(self._row, 0))
        for widget, offer in zip(self._inputs, columns, strict=True):
            widget.show_offer(offer, picked)
        self._place()

    def _fit_names(self) -> None:
        metrics, names = self.fontMetrics(), map(self._draft.name, self._draft.action.targets)
        widest = max(metrics.horizontalAdvance(f"{name} •") for name in names) + 10
        line, rest = metrics.height(), self.horizontalHeader().length() - self.columnWidth(0)
        # A table of few columns must still leave the sentences under it a readable width.
        width = max(min(widest, line * 14), line * 5, line * 26 - rest)
        if width != self.columnWidth(0):
            self.setColumnWidth(0, width)
            self.updateGeometry()

    def show_results(self) -> None:
        draft = self._draft
        after = draft.outcome.characters() if draft.outcome and draft.ready else {}
        taken = draft.taken()
        for index, who in enumerate(draft.action.targets):
            state = after.get(who) or draft.world.characters[who]
            before = draft.world.characters[who]
            gained = (each.name for each in state.conditions if not before.condition(each.name))
            takes = (taken[who] or next(gained, "Nothing")) if who in taken else ""
            told = takes, draft.world.ruleset.track.word(state).capitalize()
            for at, text in enumerate(told, len(self._inputs) + 1):
                self._put(index, at, text, "harm" if taken.get(who) else "text")

    def _shape(self, fields: list[Field], rows: int) -> None:
        line = self.fontMetrics().height()
        self._cells.setRowCount(rows)
        self._texts = {}
        if fields != [each.field for each in self._inputs] or not self._cells.columnCount():
            for widget in self._inputs:
                widget.hide()
                widget.deleteLater()
            self._inputs = [Input(self._draft, field, self._changed, over=self.viewport()) for field in fields]
            self._cells.setColumnCount(len(fields) + 3)
            self._cells.setHorizontalHeaderLabels(["Target", *(field.label for field in fields), "Takes", "Health"])
            header = self.horizontalHeader()
            for at, widget in enumerate(self._inputs, 1):
                wanted = round(line * (7.5 if widget.field.type == "length" else 4))
                for choice in widget.field.choices:
                    wanted = max(wanted, self.fontMetrics().horizontalAdvance(choice.label) + 3 * line)
                header.resizeSection(at, max(wanted, header.sectionSizeHint(at)))
                widget.show()
            header.resizeSection(len(fields) + 1, self.fontMetrics().horizontalAdvance("Overstimulation") + line // 2)
            header.resizeSection(len(fields) + 2, self.fontMetrics().horizontalAdvance("Incapacitated") + line)
            self.setColumnHidden(len(fields) + 1, self._draft.verb.group not in ("attack", "hazard"))
        self.updateGeometry()

    def _tell(self, field: Field, value: Value | None) -> str:
        if field.type == "flag":
            return "Yes" if value else "No"
        if isinstance(value or 0, int | float) and field.type != "choice":
            number = f"{value or 0:g}"
            return f"{number} {self._draft.world.ruleset.unit}" if field.type == "length" else number
        return field.label_of(str(value or ""))

    def _put(self, index: int, at: int, text: str, ink: str = "text") -> None:
        if self._texts.get((index, at)) != (text, ink):
            self._texts[index, at] = text, ink
            cell = self._cells.index(index, at)
            self._cells.setData(cell, text)
            self._cells.setData(cell, tip(text), Qt.ItemDataRole.ToolTipRole)
            self._cells.setData(cell, theme.color(ink), Qt.ItemDataRole.ForegroundRole)

    def _place(self) -> None:
        for at, widget in enumerate(self._inputs, 1):
            widget.setGeometry(self.visualRect(self._cells.index(self._row, at)).adjusted(1, 1, -3, -1))

    def updateGeometries(self) -> None:
        super().updateGeometries()
        self._place()

    def _moved(self, current: QModelIndex) -> None:
        targets = self._draft.action.targets
        if current.row() != self._row and 0 <= current.row() < len(targets) == self._cells.rowCount():
            self._draft.victim = targets[current.row()]
            self._picked()

    def _use(self, index: QModelIndex) -> None:
        """The click that picks a row also works the control under it."""
        if 0 < index.column() <= len(self._inputs):
            widget = self._inputs[index.column() - 1].widget
            widget.setFocus(Qt.FocusReason.TabFocusReason)
            if isinstance(widget, QComboBox):
                widget.showPopup()
            elif isinstance(widget, QAbstractButton):
                widget.click()

    def keyPressEvent(self, event: QKeyEvent) -> None:
        if event.key() in ENTER or event.text().isdigit():
            event.ignore()
        else:
            super().keyPressEvent(event)

    def focusNextPrevChild(self, forward: bool) -> bool:
        """Tab runs along the picked row's controls, and on to the next row's."""
        stops, focus = [stop for each in self._inputs for stop in tab_stops(each)], self.window().focusWidget()
        if stops and (focus in stops or (focus is self and forward)):
            rows, at = divmod(stops.index(focus) + (1 if forward else -1) if focus in stops else 0, len(stops))
            if 0 <= self._row + rows < self._cells.rowCount():
                self.setCurrentIndex(self._cells.index(self._row + rows, 0))
                stops[at].clearFocus()
                stops[at].setFocus(Qt.FocusReason.TabFocusReason)
                return True
            self.setFocus()
        return QWidget.focusNextPrevChild(self, forward)


class Victims(QWidget):
    """The first few fields that can differ are columns. The rest are below, for the victim that is picked."""

    def __init__(self, draft: Draft, changed: Callable[[], None], picked: Callable[[], None]) -> None:
        super().__init__()
        self._draft = draft
        self.table = _Table(draft, changed, picked)
        self._more = Button("", self.refresh, role="quiet", checkable=True)
        self._flags, self._others = Shelf(draft, changed), Shelf(draft, changed, spacing=12)
        self._untucked: set[str] = set()
        self.words = column(margin=12)
        """For the sentences, which take whatever height the table leaves."""
        self.well = frame("well", self.words)
        stack = column(self.table, row(self._more, None), self._flags, self._others, spacing=6)
        stack.addWidget(self.well, 1)
        stack.addStretch()
        self.setLayout(stack)
        self.setSizePolicy(QSizePolicy.Policy.Fixed, QSizePolicy.Policy.Preferred)

    def refresh(self) -> None:
        draft, targets = self._draft, self._draft.action.targets
        who = draft.victim if draft.victim in targets else targets[0]
        own, values = [each for each in draft.offers if each.field.per_target], draft.action.each.get(who, {})
        columns = [each for each in own if each.field.main][:_COLUMNS]
        rest = [each for each in own if each not in columns]
        self.table.show_victims(columns, rest, who)
        self._untucked |= {each.field.key for each in rest if is_set(each.field, values.get(each.field.key))}
        shown = [each for each in rest if self._more.isChecked() or each.field.key in self._untucked]
        name = self.fontMetrics().elidedText(
            draft.name(who), Qt.TextElideMode.ElideMiddle, self.table.columnWidth(0) * 2
        )
        self._more.set_label(f"More for {name}  {'▴' if self._more.isChecked() else '▾'}")
        self._more.setAccessibleName(f"More for {draft.name(who)}")
        show_if(self._more, bool(rest))
        self._flags.show_offers([each for each in shown if each.field.type == "flag"], who)
        self._others.show_offers([each for each in shown if each.field.type != "flag"], who)
