"""Dialogs whose bodies scroll and whose buttons stay on the screen."""

from itertools import groupby

from PySide6.QtCore import QRect, QSize, Qt
from PySide6.QtWidgets import QDialog, QWidget

from gloaming.ui.widgets.basics import Button, ElidedLabel, Label, column, frame, row, scrolling


class Dialog(QDialog):
    """Fill `header`, `body` and `buttons`, then call `open()`. It deletes itself when closed."""

    def __init__(self, title: str, parent: QWidget | None, *, width: int = 560, scroll: bool = True) -> None:
        super().__init__(parent)
        self.setAttribute(Qt.WidgetAttribute.WA_DeleteOnClose)
        self._width = width
        self.title = ElidedLabel(role="title")
        self.set_title(title)
        self.header = row(self.title, None)
        self.body = column(spacing=10)
        self._body = frame("", self.body)
        self.problem = Label(role="harm", wrap=True)
        """Where the reason for a refusal goes."""
        self.cancel = Button("Cancel", self.reject, key="Esc")
        self.buttons = row(self.problem, self.cancel)
        self.buttons.setStretch(0, 1)
        self._holder = scrolling(self._body) if scroll else self._body
        self.outline = column(self.header, self._holder, self.buttons, margin=16, spacing=12)
        self.outline.setStretch(1, 1)
        self.setLayout(self.outline)

    def set_title(self, title: str) -> None:
        self.setWindowTitle(title)
        self.title.setText(title)

    def setVisible(self, visible: bool) -> None:
        # Left to itself, Qt opens a window at two thirds of the screen at most.
        if visible and not self.testAttribute(Qt.WidgetAttribute.WA_Resized):
            self.ensurePolished()
            self.resize(self.sizeHint())
        super().setVisible(visible)

    def sizeHint(self) -> QSize:
        inner = self._width - 32
        body = self._body.heightForWidth(inner) if self._body.hasHeightForWidth() else self._body.sizeHint().height()
        wanted = QSize(self._width, super().sizeHint().height() - self._holder.sizeHint().height() + body + 4)
        return wanted.boundedTo(self.screen().availableSize() - QSize(24, 56))

    def keep_on_screen(self, place: QRect) -> None:
        # The margins are for the window's own frame.
        area = self.screen().availableGeometry().adjusted(12, 44, -12, -12)
        place.moveLeft(max(area.left(), min(place.left(), area.right() + 1 - place.width())))
        place.moveTop(max(area.top(), min(place.top(), area.bottom() + 1 - place.height())))
        self.setGeometry(place)


class ListDialog(Dialog):
    """Some lines between two sentences, and a button that accepts them."""

    def __init__(self, title: str, parent: QWidget, about: str, lines: list[str], then: str, confirm: str) -> None:
        super().__init__(title, parent, width=520)
        runs = [(line, len(list(run))) for line, run in groupby(lines)]
        listed = [Label(f"{line}, {times} times" if times > 1 else line, "strong", wrap=True) for line, times in runs]
        self.body.addWidget(Label(about, wrap=True))
        self.body.addLayout(column(*listed, spacing=2))
        # Outside the body, so that a long list cannot scroll it out of sight.
        self.outline.insertWidget(2, Label(then, wrap=True))
        self.buttons.addWidget(button := Button(confirm, self.accept, key="Enter", role="primary"))
        button.setDefault(True)
