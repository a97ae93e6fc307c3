"""Does in idle moments, a step at a time, what the first use of a page or a dialog would have to do."""

from __future__ import annotations

from collections.abc import Iterator
from importlib import import_module
from typing import TYPE_CHECKING

from PySide6.QtCore import QTimer
from PySide6.QtWidgets import QApplication

from gloaming.ui.shell.pages import PAGES

if TYPE_CHECKING:
    from gloaming.ui.window import MainWindow

_PAUSE_MS = 100
"""Before each step, so that painting and keys go first."""


def steps(window: MainWindow) -> Iterator[None]:
    """Any of it may have been done already, by a Storyteller who got there first."""
    import_module("gloaming.ui.resolve.dialog")
    yield
    window.dialogs.prepare_attack()
    yield
    for name in PAGES:
        page = window.pages.page(name)
        yield
        yield from page.prepare()
    import_module("gloaming.ui.shell.palette")
    from gloaming.ui.shell import search

    search.Index(search.everything(window))


class Ahead(QTimer):
    """Stops when the work is done or the window closes."""

    def __init__(self, window: MainWindow) -> None:
        super().__init__(window)
        self._steps = steps(window)
        self.setSingleShot(True)
        self.setInterval(_PAUSE_MS)
        self.timeout.connect(self._step)
        window.closed.connect(self.stop)

    def _step(self) -> None:
        busy = QApplication.mouseButtons() or QApplication.activeModalWidget() or QApplication.activePopupWidget()
        if not busy:
            try:
                next(self._steps)
            except StopIteration:
                return
        self.start()
