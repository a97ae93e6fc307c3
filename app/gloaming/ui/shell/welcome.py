"""The first screen: start a campaign, try a sample or open a file."""

from functools import partial
from pathlib import Path

from PySide6.QtCore import QSize, Qt, Signal
from PySide6.QtGui import QDragEnterEvent, QDropEvent, QFont
from PySide6.QtWidgets import QFrame, QLabel, QVBoxLayout, QWidget

from gloaming.rulesets import RULESETS
from gloaming.ui import theme
from gloaming.ui.page import Command
from gloaming.ui.shell import appearance, keys
from gloaming.ui.shell.files import Files, dropped, is_campaign
from gloaming.ui.shell.menu import show_about, show_manual
from gloaming.ui.shell.new_campaign import NewCampaignForm
from gloaming.ui.widgets.basics import Button, Label, column, frame, row, tip

_RECENT_SHOWN = 4


class Welcome(QFrame):
    switch_requested = Signal(object)
    """A `Campaign` to open the window on."""

    def __init__(self) -> None:
        super().__init__()
        self.setWindowTitle("Welcome")
        self.setProperty("role", "panel")
        self.setAttribute(Qt.WidgetAttribute.WA_DeleteOnClose)
        self.setAcceptDrops(True)
        self._notice = Label(role="harm", wrap=True)
        self.files = Files(self, self.switch_requested.emit, self.tell)
        cards = row(spacing=14)
        for card in (self._new(), self._samples(), self._existing()):
            cards.addWidget(card, 1)
        self._theme = Button(appearance.THEMES[_other_theme()], self._switch_theme, role="quiet")
        footer = row(
            Label("An unofficial fan tool. Everything stays on this computer.", "muted"),
            None,
            self._theme,
            Button("Manual", partial(show_manual, self), key="F1", role="quiet"),
            Button("About", partial(show_about, self), role="quiet"),
        )
        self.setLayout(column(None, self._masthead(), cards, self._notice, None, footer, margin=28, spacing=18))
        keys.bind(
            self,
            [
                Command("", "Open…", self.files.browse, ("Ctrl+O",)),
                Command("", "Manual", partial(show_manual, self), ("F1",)),
                Command("", "Quit", self.close, ("Ctrl+Q",)),
            ],
        )
        self.resize(QSize(1040, 500).boundedTo(self.screen().availableSize()))
        self._form.name.setFocus()

    def tell(self, text: str) -> None:
        self._notice.setText(text)

    def _switch_theme(self) -> None:
        appearance.choose_theme(_other_theme())
        self._theme.set_label(appearance.THEMES[_other_theme()])

    def _masthead(self) -> QWidget:
        icon = QLabel()
        icon.setPixmap(appearance.icon().pixmap(QSize(76, 76), self.devicePixelRatio()))
        name, large = Label("Gloaming"), QFont(theme.font("title"))
        large.setPixelSize(38)
        name.setFont(large)
        line = Label("Runs the fights, the wounds and the clock, so that you can run the story.", "muted")
        return frame("", row(icon, column(name, line, spacing=0), None, spacing=18))

    def _new(self) -> QWidget:
        problem = Label(role="harm", wrap=True)
        self._form = NewCampaignForm(problem)
        self._form.created.connect(self.switch_requested)
        create = Button("Create", self._form.create_campaign, key="Enter", role="primary")
        return _card("Start a campaign", column(self._form, problem, None, create))

    def _samples(self) -> QWidget:
        hint = Label(
            "A party, their foes and a fight ready to start. Your copy is yours to change.", "muted", wrap=True
        )
        buttons = [Button(f"{name} sample", partial(self.files.sample, id)) for id, name in RULESETS.items()]
        return _card("Try a sample", column(hint, *buttons, None))

    def _existing(self) -> QWidget:
        layout = column()
        for path in self.files.recent()[:_RECENT_SHOWN]:
            button = Button(path.stem, partial(self.files.open, path))
            button.setToolTip(tip(str(path)))
            button.setMinimumWidth(1)
            layout.addWidget(button)
        if not layout.count():
            layout.addWidget(
                Label(
                    "Campaigns that you open are listed here. You can also drop one on this window.", "muted", wrap=True
                )
            )
        layout.addStretch(1)
        layout.addWidget(Button("Open…", self.files.browse, key=keys.spelled(["Ctrl+O"])))
        return _card("Carry on", layout)

    def dragEnterEvent(self, event: QDragEnterEvent) -> None:
        event.setAccepted(is_campaign(dropped(event.mimeData())))

    def dropEvent(self, event: QDropEvent) -> None:
        if isinstance(path := dropped(event.mimeData()), Path):
            event.setDropAction(Qt.DropAction.CopyAction)
            event.accept()
            self.files.open(path)


def _other_theme() -> str:
    return next(name for name in appearance.THEMES if name != appearance.chosen_theme())


def _card(heading: str, body: QVBoxLayout) -> QWidget:
    return frame("well", column(Label(heading, "heading"), body, margin=18, spacing=12))
