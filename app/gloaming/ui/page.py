"""A page of the window, and the commands that it offers."""

from collections.abc import Callable, Iterator
from dataclasses import dataclass

from PySide6.QtGui import QShowEvent
from PySide6.QtWidgets import QWidget

from gloaming.campaign import Notice
from gloaming.ui.desk import Desk


@dataclass(frozen=True)
class Command:
    """One record feeds the menus, the keys, the search palette and the shortcut list."""

    menu: str
    label: str
    run: Callable[[], object]
    keys: tuple[str, ...] = ()
    """A page's keys work while that page is on show. Those without Ctrl yield to a text field."""
    checked: Callable[[], bool] | None = None
    enabled: Callable[[], bool] | None = None


class Page(QWidget):
    """Follows the campaign while on show, and catches up when shown again, so that a hidden page costs nothing."""

    def __init__(self, desk: Desk, parent: QWidget | None = None) -> None:
        """Qt styles every control again when it gets a new ancestor, so a page is built where it will stay."""
        super().__init__(parent)
        self.desk = desk
        self._stale = True
        desk.changed.connect(self._changed)

    def refresh(self, notice: Notice | None) -> None:
        """None means that anything may have changed."""
        raise NotImplementedError

    def commands(self) -> list[Command]:
        return []

    def prepare(self) -> Iterator[None]:
        """Get ready for the first visit, pausing at each yield."""
        self.catch_up()
        yield

    def catch_up(self) -> None:
        if self._stale:
            self._stale = False
            self.refresh(None)

    def showEvent(self, event: QShowEvent) -> None:
        self.catch_up()
        super().showEvent(event)

    def _changed(self, notice: Notice) -> None:
        if self.isVisible() and not self._stale:
            self.refresh(None if notice.reloaded else notice)
        else:
            self._stale = True
