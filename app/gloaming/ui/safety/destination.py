"""A dialog that ends in a new campaign file."""

import itertools
import os
import shutil
from collections.abc import Callable
from contextlib import suppress
from pathlib import Path
from typing import Any

from PySide6.QtCore import QStandardPaths, Qt
from PySide6.QtWidgets import QFileDialog, QLineEdit, QProgressBar, QWidget

from gloaming.campaign import SUFFIX, Campaign
from gloaming.ui.safety.background import Job
from gloaming.ui.widgets.basics import Button, Label, column, frame, row
from gloaming.ui.widgets.dialog import Dialog

_SPARE_ROOM = 20 * 2**20


def suggestion(beside: Path, note: str) -> Path:
    """An unused name, in the campaign's own folder if that can take it."""
    size = _SPARE_ROOM
    with suppress(OSError):
        size += beside.stat().st_size

    def usable(folder: Path) -> bool:
        return os.access(folder, os.W_OK) and folder.is_dir() and shutil.disk_usage(folder).free > size

    documents = Path(QStandardPaths.writableLocation(QStandardPaths.StandardLocation.DocumentsLocation))
    folder = next(filter(usable, (beside.absolute().parent, documents)), Path.home())
    names = (f"{beside.stem[:60]} ({note}{f' {n}' if n > 1 else ''}){SUFFIX}" for n in itertools.count(1))
    return next(folder / name for name in names if not (folder / name).exists())


class NewFileDialog(Dialog):
    """Subclasses fill `body`, and say in `write` and `written` what goes into the file and what follows."""

    def __init__(self, title: str, parent: QWidget | None, verb: str, path: Path, *, scroll: bool = True) -> None:
        super().__init__(title, parent, width=640, scroll=scroll)
        self._job: Job | None = None
        self.where = QLineEdit(str(path))
        self.where.setAccessibleName("New file")
        self.where.returnPressed.connect(self._begin)
        self.go = Button(verb, self._begin, role="primary")
        self._bar = QProgressBar()
        self._bar.setRange(0, 0)
        self._bar.setAccessibleName("Copying")
        self._bar.hide()
        chooser = row(self.where, Button("Choose…", self._choose))
        self.destination = frame("", column(Label("New file", "heading"), chooser, spacing=4))
        self.outline.insertWidget(2, self.destination)
        self.outline.insertWidget(3, self._bar)
        self.buttons.addWidget(self.go)
        self.finished.connect(self._stop)

    def write(self, path: Path, tick: Callable[[], None]) -> Any:
        """Runs on another thread."""
        raise NotImplementedError

    def written(self, path: Path, result: Any) -> None:
        raise NotImplementedError

    def switch_to(self, path: Path, opened: Callable[[Campaign], object]) -> None:
        try:
            campaign = Campaign.open(path)
        except OSError as error:
            self._failed(error)
        else:
            self.accept()
            opened(campaign)

    def _choose(self) -> None:
        chooser = QFileDialog(self, "Choose the new file", self.where.text(), f"Campaigns (*{SUFFIX})")
        chooser.setAttribute(Qt.WidgetAttribute.WA_DeleteOnClose)
        chooser.setAcceptMode(QFileDialog.AcceptMode.AcceptSave)
        # Nothing is ever overwritten, so the chooser must not offer to.
        chooser.setOption(QFileDialog.Option.DontConfirmOverwrite)
        chooser.fileSelected.connect(self.where.setText)
        chooser.open()

    def _begin(self) -> None:
        if not self.go.isEnabled():
            return
        text = os.path.expanduser(self.where.text().strip())  # noqa: PTH111 (pathlib raises for an unknown user)
        path = Path(text if text.lower().endswith(SUFFIX) else text + SUFFIX)
        if not path.is_absolute() or path.name == SUFFIX:
            self.problem.setText("Give the new file's folder and name, or press Choose.")
            return
        self._job = Job(lambda tick: self.write(path, tick))
        self._job.done.connect(lambda result: self._done(path, result))
        self._job.failed.connect(self._failed)
        self.problem.clear()
        self._set_busy(True)
        self._job.start()

    def _set_busy(self, busy: bool) -> None:
        for widget in (self.go, self.destination, self._holder):
            widget.setEnabled(not busy)
        self._bar.setVisible(busy)

    def _done(self, path: Path, result: Any) -> None:
        self._job = None
        self._set_busy(False)
        self.written(path, result)

    def _failed(self, error: OSError) -> None:
        self._job = None
        self._set_busy(False)
        self.problem.setText(str(error))

    def _stop(self) -> None:
        if self._job:
            self._job.stop()
