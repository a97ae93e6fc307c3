"""A short message that floats at the foot of the page, takes no clicks and goes away by itself."""

from PySide6.QtCore import Qt, QTimer
from PySide6.QtWidgets import QWidget

from gloaming.ui.widgets.basics import Label

_PADDING = 36
_MARGIN = 8


class Toast(Label):
    def __init__(self, window: QWidget) -> None:
        super().__init__(wrap=True)
        self.setParent(window)
        self.setProperty("role", "toast")
        self.setAccessibleName("Message")
        self.setAlignment(Qt.AlignmentFlag.AlignCenter)
        self.setAttribute(Qt.WidgetAttribute.WA_TransparentForMouseEvents)
        self._timer = QTimer(self)
        self._timer.setSingleShot(True)
        self._timer.timeout.connect(self.hide)
        self.hide()

    def tell(self, text: str) -> None:
        self.setText(text)
        self.place()
        self.show()
        self.raise_()
        self._timer.start(2500 + 50 * len(text))

    def place(self) -> None:
        self.ensurePolished()
        room = self.window().rect()
        width = min(self.fontMetrics().horizontalAdvance(self.text()) + _PADDING, room.width() // 2)
        height = self.heightForWidth(width)
        self.setGeometry((room.width() - width) // 2, room.height() - height - _MARGIN, width, height)
