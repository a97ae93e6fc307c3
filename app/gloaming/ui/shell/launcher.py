"""Keeps one window on show: the welcome screen, or the open campaign's."""

import sys
from pathlib import Path
from typing import TYPE_CHECKING

from PySide6.QtCore import QEvent, QObject
from PySide6.QtGui import QFileOpenEvent

from gloaming.campaign import Campaign
from gloaming.rules.values import Refused
from gloaming.ui.shell import memory
from gloaming.ui.shell.ahead import Ahead
from gloaming.ui.window import MainWindow

if TYPE_CHECKING:
    from gloaming.ui.shell.welcome import Welcome


class Launcher(QObject):
    def __init__(self) -> None:
        super().__init__()
        self.window: MainWindow | Welcome | None = None

    def start(self, path: Path | None) -> None:
        """Open the file that was named, or else the last one. Whatever goes wrong, the welcome screen is there."""
        wanted = path or (Path(last) if (last := memory.text("last")) else None)
        if wanted is None:
            self._welcome()
        elif path is None and not wanted.is_file():
            self._welcome().tell(f"The last campaign is no longer at {wanted}. If it has moved, choose Open.")
        else:
            if path is None:
                # If this launch dies on the file, the next one must not.
                memory.keep("last", "")
            try:
                self.switch(Campaign.open(wanted))
            except (Refused, OSError):
                # The second try has a window to explain over, and to offer a backup.
                self._welcome().files.open(wanted)
            except Exception as error:
                self._welcome().tell(f"{wanted.name} could not be shown.")
                sys.excepthook(type(error), error, error.__traceback__)

    def _welcome(self) -> "Welcome":
        from gloaming.ui.shell.welcome import Welcome

        self.window = welcome = Welcome()
        welcome.switch_requested.connect(self.switch)
        welcome.show()
        welcome.activateWindow()
        return welcome

    def switch(self, campaign: Campaign) -> None:
        old = self.window
        if isinstance(old, MainWindow):
            old.put_away()
        self.window = window = MainWindow(campaign)
        window.switch_requested.connect(self.switch)
        window.closed.connect(campaign.close)
        window.present()
        if old:
            old.close()
            old.deleteLater()
        window.activateWindow()
        memory.opened(campaign.path)
        Ahead(window).start()

    def eventFilter(self, watched: QObject, event: QEvent) -> bool:
        """macOS hands over a double-clicked file as an event, not as an argument."""
        if isinstance(event, QFileOpenEvent) and self.window:
            self.window.files.open(Path(event.file()))
            return True
        return False
