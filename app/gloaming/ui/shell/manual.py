"""The pages under docs/, read offline in a window of their own."""

import re
from importlib.resources import files
from pathlib import Path

from PySide6.QtCore import QEvent, QSize, Qt, QTimer, QUrl
from PySide6.QtGui import QDesktopServices, QFont, QResizeEvent, QTextCursor
from PySide6.QtWidgets import QFrame, QLineEdit, QListWidget, QTextBrowser, QWidget

from gloaming.ui import theme
from gloaming.ui.page import Command
from gloaming.ui.shell import keys
from gloaming.ui.shell.typeset import typeset
from gloaming.ui.widgets.basics import Button, Label, column, frame, row, rule

INDEX = "README.md"
_MARGIN = 26


def folder() -> Path:
    """A wheel and the frozen app carry docs/ among their resources."""
    resources = Path(str(files("gloaming_resources")))
    return resources / "manual" if (resources / "manual").is_dir() else resources.parents[1] / "docs"


def contents() -> dict[str, str]:
    """Each page's text by its file's name: the index, then the rest in the order that it links to them."""
    texts = {path.name: path.read_text(encoding="utf-8") for path in sorted(folder().glob("*.md"))}
    linked = re.findall(r"\]\(([\w-]+\.md)", texts.get(INDEX, ""))
    return {name: texts[name] for name in (INDEX, *linked, *texts) if name in texts}


class Manual(QFrame):
    def __init__(self, parent: QWidget) -> None:
        super().__init__(parent, Qt.WindowType.Window)
        self.setWindowTitle("Manual")
        self.setProperty("role", "panel")
        self.setAttribute(Qt.WidgetAttribute.WA_DeleteOnClose)
        self._texts = contents()
        self._page = next(iter(self._texts))
        self._trail: list[tuple[str, int]] = []
        self._search = QLineEdit()
        self._search.setAccessibleName("Search the manual")
        self._search.setPlaceholderText("Search the manual")
        self._list = QListWidget()
        self._list.setAccessibleName("Pages")
        self._list.setProperty("role", "contents")
        self._list.ensurePolished()
        self._list.setHorizontalScrollBarPolicy(Qt.ScrollBarPolicy.ScrollBarAlwaysOff)
        for text in self._texts.values():
            self._list.addItem(text.partition("\n")[0].lstrip("# ").replace("`", ""))
        self._notice = Label(role="muted", wrap=True)
        self._back = Button("Back", self._go_back, key=keys.spelled(["Alt+Left"]))
        self._text = QTextBrowser()
        self._text.setAccessibleName("Page")
        self._text.setProperty("role", "page")
        self._text.setOpenLinks(False)
        reading = QFont(theme.font())
        reading.setPixelSize(14)
        self._text.setFont(reading)
        self._text.document().setDocumentMargin(_MARGIN)
        side = frame("", column(self._search, self._list, self._notice, self._back, margin=12))
        side.setFixedWidth(36 * self.fontMetrics().averageCharWidth())
        layout = row(side, rule(vertical=True), self._text, spacing=0)
        self.setLayout(layout)
        self._settling = QTimer(self)
        self._settling.setSingleShot(True)

        self._settling.timeout.connect(self._set_again)
        self._search.textChanged.connect(self._filter)
        self._search.returnPressed.connect(self._find_next)
        self._list.currentRowChanged.connect(self._picked)
        self._text.anchorClicked.connect(self._follow)
        keys.bind(
            self,
            [
                Command("", "Back", self._go_back, ("Alt+Left",), enabled=lambda: bool(self._trail)),
                Command("", "Search", self._search.setFocus, ("Ctrl+F",)),
                Command("", "Close", self.close, ("Esc", "Ctrl+W")),
            ],
        )
        self.resize(QSize(1060, 720).boundedTo(self.screen().availableSize() - QSize(24, 56)))
        self._width = 0
        layout.activate()
        self._show(self._page)

    def _show(self, page: str, scrolled: int = 0) -> None:
        self._page, self._width = page, self._text.width()
        room = self._width - 2 * _MARGIN - self._text.verticalScrollBar().sizeHint().width() - 4
        typeset(self._text.document(), folder() / page, room, self.devicePixelRatio())
        self._text.moveCursor(QTextCursor.MoveOperation.Start)
        # Asking for the size finishes the layout, without which there is nowhere to scroll to.
        self._text.document().size()
        self._text.verticalScrollBar().setValue(scrolled)
        self._list.setCurrentRow(list(self._texts).index(page))
        self._back.setEnabled(bool(self._trail))
        self._notice.clear()

    def _go(self, page: str) -> None:
        self._trail.append((self._page, self._text.verticalScrollBar().value()))
        self._show(page)

    def _go_back(self) -> None:
        self._show(*self._trail.pop())

    def _picked(self, row: int) -> None:
        if row >= 0 and (page := list(self._texts)[row]) != self._page:
            self._go(page)
            self._find_next()

    def _follow(self, link: QUrl) -> None:
        page = link.path().removeprefix("./") or self._page
        if link.scheme() in ("http", "https"):
            QDesktopServices.openUrl(link)
        elif page in self._texts:
            self._go(page)
            self._text.scrollToAnchor(link.fragment())
        else:
            self._notice.setText(f"{page.replace('../', '')} is in Gloaming's source code, not in the manual.")

    def _filter(self, query: str) -> None:
        wanted = query.strip().casefold()
        having = [name for name, text in self._texts.items() if wanted in text.casefold()]
        for line, name in enumerate(self._texts):
            self._list.setRowHidden(line, name not in having)
        if having and self._page not in having:
            self._go(having[0])
        self._text.moveCursor(QTextCursor.MoveOperation.Start)
        self._find_next()
        self._notice.setText("" if having else "No page has those words.")

    def _find_next(self) -> None:
        if (wanted := self._search.text().strip()) and not self._text.find(wanted):
            self._text.moveCursor(QTextCursor.MoveOperation.Start)
            self._text.find(wanted)
        # Qt scrolls just far enough, which leaves what follows the words out of sight.
        bar, below = self._text.verticalScrollBar(), self._text.cursorRect().top() - self._text.height() // 3
        bar.setValue(bar.value() + max(0, below))

    def _set_again(self) -> None:
        self._show(self._page, self._text.verticalScrollBar().value())

    def resizeEvent(self, event: QResizeEvent) -> None:
        if self._text.width() != self._width:
            self._settling.start(100)

    def changeEvent(self, event: QEvent) -> None:
        if event.type() == QEvent.Type.PaletteChange and self.isVisible():
            self._settling.start(0)
        super().changeEvent(event)
