"""The import dialog: what was pasted or dropped, what was read from it, and what was not."""

from pathlib import Path

from PySide6.QtCore import QMimeData, QSize, Qt, QTimer, Signal
from PySide6.QtGui import QDragEnterEvent, QDropEvent, QKeySequence, QShortcut
from PySide6.QtWidgets import QCheckBox, QFileDialog, QPlainTextEdit, QWidget

from gloaming.exchange.imports import haul, sources
from gloaming.exchange.imports.haul import Arrival, Haul
from gloaming.exchange.steps import Steps
from gloaming.ui.desk import Desk
from gloaming.ui.imports.doubts import Doubts
from gloaming.ui.imports.edits import Edits
from gloaming.ui.imports.picks import PicksModel, picks_view
from gloaming.ui.imports.values import ValuesModel, values_view
from gloaming.ui.shell.files import dropped
from gloaming.ui.widgets.basics import Button, ElidedLabel, Label, column, frame, row
from gloaming.ui.widgets.prompt import SavingDialog
from gloaming.ui.widgets.work import Work

_FILES = "Stat blocks, sheets, tables and packs (*.txt *.md *.pdf *.csv *.tsv *.xlsx *.json *.toml)"
_PAUSE = 250
"""Milliseconds after the last key before typed text is read again."""
_SHOWN = 100_000
"""Longer text is read without being laid out in the box."""


class _PasteBox(QPlainTextEdit):
    brought = Signal(object)
    """A file, or more text than the box should hold."""
    pasted = Signal()

    def canInsertFromMimeData(self, source: QMimeData) -> bool:
        return dropped(source) is not None

    def insertFromMimeData(self, source: QMimeData) -> None:
        cargo = dropped(source)
        if isinstance(cargo, Path) or len(cargo or "") > _SHOWN:
            self.brought.emit(cargo)
        else:
            super().insertFromMimeData(source)
            self.pasted.emit()

    def dropEvent(self, event: QDropEvent) -> None:
        if event.source() is not self:
            # Never a move: the other program would delete what it gave.
            event.setDropAction(Qt.DropAction.CopyAction)
        super().dropEvent(event)


def _heading(text: str) -> Label:
    """As tall as the buttons beside one of them, so that all three line up."""
    label = Label(text, "heading")
    label.setMinimumHeight(Button("", role="quiet").sizeHint().height())
    return label


class ImportDialog(SavingDialog):
    def __init__(self, desk: Desk, source: str | Path | None, parent: QWidget | None) -> None:
        super().__init__(desk, "Import", parent, width=1180)
        self.setAcceptDrops(True)
        self._arrivals: list[Arrival] = []
        self._edits = Edits(desk.rules)
        self._work = Work()
        self._work.failed.connect(self._failed)
        self._work.cancelled.connect(lambda: self._show(Haul()))
        self._pause = QTimer(self)
        self._pause.setSingleShot(True)
        self._pause.timeout.connect(self._read_box)
        self._take = Button("Import", self._import, key="Ctrl+Enter", role="primary")
        self.buttons.addWidget(self._take)
        for key in ("Ctrl+Return", "Ctrl+Enter"):
            QShortcut(QKeySequence(key), self, self._import)
        self.header.addWidget(self._work)
        panes = row(self._source_pane(), self._found_pane(), self._values_pane(), spacing=14)
        for pane, share in enumerate((27, 45, 28)):
            panes.setStretch(pane, share)
        self.body.addLayout(panes)
        self.finished.connect(self._work.cancel)
        self.finished.connect(self._pause.stop)
        self._show(Haul())
        self._box.setFocus()
        if source:
            self.bring(source)

    def _source_pane(self) -> QWidget:
        self._box = _PasteBox()
        self._box.setAccessibleName("Text to import")
        self._box.setTabChangesFocus(True)
        self._box.setPlaceholderText(
            f"Paste {self.desk.rules.name} stat blocks or a gear table here, one or many.\n\n"
            "Or drop a file: text, a fillable MrGone PDF sheet, a spreadsheet or a pack."
        )
        self._box.textChanged.connect(self._typed)
        self._box.pasted.connect(self._read_box)
        self._box.brought.connect(self.bring)
        self._origin = ElidedLabel(role="muted")
        foot = row(Button("Paste", self._box.paste), Button("Open a file…", self._choose_file), self._origin)
        foot.setStretch(2, 1)
        return frame("", column(_heading("Source"), self._box, foot, spacing=6))

    def _found_pane(self) -> QWidget:
        self._picks = PicksModel(self.desk.rules, renaming=True)
        self._found = picks_view(self._picks, "Found")
        self._found.empty_text = "What can be imported shows here.\nNothing is added until you press Import."
        self._found.selectionModel().currentRowChanged.connect(self._show_values)
        self._picks.changed.connect(self._plan)
        self._picks.refused.connect(self.problem.setText)
        self._replace = QCheckBox("Replace those with the same name")
        self._replace.setAccessibleName(self._replace.text())
        self._replace.toggled.connect(self._plan)
        self._skipped_heading = Label(role="heading")
        self._skipped = Doubts()
        every = Button("All", lambda: self._picks.tick_all(True), role="quiet")
        none = Button("None", lambda: self._picks.tick_all(False), role="quiet")
        head = row(_heading("Found"), None, every, none, spacing=2)
        pane = column(head, self._found, self._replace, self._skipped_heading, self._skipped, spacing=6)
        for part in (self._found, self._skipped):
            pane.setStretchFactor(part, 1)
        return frame("", pane)

    def _values_pane(self) -> QWidget:
        self._values = ValuesModel(self.desk.world)
        self._values.edited.connect(lambda thing: self._picks.put(self._found.currentIndex().row(), thing))
        self._values.refused.connect(self.problem.setText)
        view = values_view(self._values)
        view.empty_text = "Choose a row to check its values.\nClick a value to change it."
        return frame("", column(_heading("Values"), frame("well", column(view, margin=6)), spacing=6))

    def sizeHint(self) -> QSize:
        return QSize(1180, 640).boundedTo(self.screen().availableSize() - QSize(24, 56))

    def dragEnterEvent(self, event: QDragEnterEvent) -> None:
        event.setDropAction(Qt.DropAction.CopyAction)
        event.setAccepted(event.source() is None and dropped(event.mimeData()) is not None)

    def dropEvent(self, event: QDropEvent) -> None:
        event.setDropAction(Qt.DropAction.CopyAction)
        event.accept()
        self.bring(dropped(event.mimeData()) or "")

    def bring(self, source: str | Path) -> None:
        self._edits = Edits(self.desk.rules)
        if isinstance(source, Path):
            self._box.setPlainText(sources.editable_text(source, _SHOWN))
            self._read(sources.read_file(self.desk.world, source), source.name)
        else:
            self._box.setPlainText(source if len(source) <= _SHOWN else "")
            origin = f"{len(source):,} characters pasted" if len(source) > _SHOWN else ""
            self._read(sources.read_text(self.desk.world, source), origin)

    def _choose_file(self) -> None:
        chooser = QFileDialog(self, "Import a file", str(self.desk.campaign.path.parent), f"{_FILES};;All files (*)")
        chooser.setAttribute(Qt.WidgetAttribute.WA_DeleteOnClose)
        chooser.setFileMode(QFileDialog.FileMode.ExistingFile)
        chooser.fileSelected.connect(lambda name: self.bring(Path(name)))
        chooser.open()

    def _typed(self) -> None:
        self._take.setEnabled(False)
        self._pause.start(_PAUSE)
        # A table's rows cannot be told apart once they wrap.
        text, modes = self._box.toPlainText(), QPlainTextEdit.LineWrapMode
        self._box.setLineWrapMode(modes.NoWrap if "\t" in text or "|" in text else modes.WidgetWidth)

    def _read_box(self) -> None:
        if self._box.toPlainText().strip():
            self._read(sources.read_text(self.desk.world, self._box.toPlainText()), "")
        else:
            self._pause.stop()
            self._work.cancel()
            self._origin.clear()
            self._edits = Edits(self.desk.rules)
            self._show(Haul())

    def _read(self, steps: Steps[Haul], origin: str) -> None:
        self._pause.stop()
        self._take.setEnabled(False)
        self._origin.setText(origin)
        self._work.start("Reading…", steps, self._show)

    def _failed(self, reason: str) -> None:
        self._show(Haul())
        self.problem.setText(reason)

    def _show(self, found: Haul) -> None:
        row = self._found.currentIndex().row()
        self._edits.remember(self._picks.things, self._picks.ticked)
        self._picks.show(*self._edits.restore(found.things))
        self._found.choose((row if 0 <= row < len(self._picks.things) else 0) if self._picks.things else None)
        self._skipped.show_doubts(found)
        self._skipped_heading.setText(f"To check ({len(found.skipped):,})")
        for widget in (self._skipped, self._skipped_heading):
            widget.setVisible(bool(found.skipped))

    def _show_values(self) -> None:
        at = self._found.currentIndex()
        self._values.show(self._picks.things[at.row()] if at.isValid() else None)

    def _plan(self) -> None:
        self._arrivals = haul.plan(self.desk.world, self._picks.chosen(), replace=self._replace.isChecked())
        rows = zip(sorted(self._picks.ticked), self._arrivals, strict=True)
        self._picks.set_remarks({row: each.remark for row, each in rows if each.fate != "new"})
        self._replace.setVisible(any(each.other and each.fate in ("renamed", "replaces") for each in self._arrivals))
        coming = [each.thing for each in self._arrivals if each.fate != "same"]
        self._take.set_label(f"Import {haul.tally(coming)}" if coming else "Import")
        self._take.setEnabled(bool(coming) and not self._work.busy and not self._pause.isActive())
        self.problem.clear()
        self._show_values()

    def _import(self) -> None:
        # Taking the focus ends any edit in a table, so that its value is imported too.
        self._take.setFocus()
        if self._take.isEnabled():
            self.save(haul.label(self._arrivals), lambda play: haul.land(play, self._arrivals))
