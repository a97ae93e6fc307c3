"""The four pages. Each is imported and built when it is first wanted."""

from typing import TYPE_CHECKING

from PySide6.QtCore import Qt, Signal
from PySide6.QtWidgets import QStackedWidget, QWidget

from gloaming.ui.desk import Desk
from gloaming.ui.page import Page
from gloaming.ui.shell import keys, memory

if TYPE_CHECKING:
    from gloaming.ui.table.page import TablePage

PAGES = ("Table", "Cast", "Catalogs", "Journal")


def _build(name: str, desk: Desk, parent: QWidget) -> Page:
    match name:
        case "Table":
            from gloaming.ui.table.page import TablePage

            return TablePage(desk, parent)
        case "Cast":
            from gloaming.ui.cast.page import CastPage

            return CastPage(desk, parent)
        case "Catalogs":
            from gloaming.ui.catalogs.page import CatalogsPage

            return CatalogsPage(desk, parent)
        case _:
            from gloaming.ui.journal.page import JournalPage

            return JournalPage(desk, parent)


class Pages(QStackedWidget):
    turned = Signal(str)

    def __init__(self, desk: Desk) -> None:
        super().__init__()
        self.name = ""
        """Of the page on show."""
        self._desk = desk
        self._built: dict[str, Page] = {}
        self._seen: set[str] = set()
        # A click on anything that takes no focus leaves the text field, so that single keys work again.
        self.setFocusPolicy(Qt.FocusPolicy.ClickFocus)

    def page(self, name: str) -> Page:
        if name not in self._built:
            page = self._built[name] = _build(name, self._desk, self)
            memory.restore_layout(name, page)
            keys.bind(page, page.commands())
            self.addWidget(page)
        return self._built[name]

    def turn_to(self, name: str) -> Page:
        page = self.page(name)
        if name != self.name:
            self._desk.flush_requested.emit()
            self.name = name
            self._seen.add(name)
            self.setCurrentWidget(page)
            page.setFocus()
            self.turned.emit(name)
        return page

    def table(self) -> "TablePage":
        from gloaming.ui.table.page import TablePage

        page = self.page("Table")
        assert isinstance(page, TablePage)
        return page

    def show_character(self, id: str) -> None:
        from gloaming.ui.cast.page import CastPage

        page = self.turn_to("Cast")
        assert isinstance(page, CastPage)
        page.show_character(id)

    def show_entry(self, id: str) -> None:
        from gloaming.ui.catalogs.page import CatalogsPage

        page = self.turn_to("Catalogs")
        assert isinstance(page, CatalogsPage)
        page.show_entry(id)

    def export_journal(self) -> None:
        from gloaming.ui.journal.page import JournalPage

        page = self.page("Journal")
        assert isinstance(page, JournalPage)
        page.export()

    def remember(self) -> None:
        memory.keep_page(self._desk.campaign.path, self.name)
        for name in self._seen:
            memory.keep_layout(name, self._built[name])
