"""One entry in plain words, and the characters that it can be given to."""

from PySide6.QtCore import Qt
from PySide6.QtWidgets import QAbstractItemView, QSizePolicy, QWidget

from gloaming.rules import describe
from gloaming.rules.items import Item
from gloaming.ui.cast.listing import CastList, names_of, receive
from gloaming.ui.catalogs.views import SearchField
from gloaming.ui.desk import Desk
from gloaming.ui.widgets.basics import Button, Label, column, frame, row, rule, scrolling
from gloaming.ui.widgets.flow import Flow


class Detail(QWidget):
    def __init__(self, desk: Desk, *buttons: Button) -> None:
        """The buttons go under the words."""
        super().__init__()
        self._desk = desk
        self.entry: Item | None = None
        self._name, self._kind = Label(role="title", wrap=True), Label(role="muted", wrap=True)
        self._summary, self._words = Label(role="accent", wrap=True), Label(wrap=True)
        self._words.setTextInteractionFlags(Qt.TextInteractionFlag.TextSelectableByMouse)
        words = scrolling(
            frame("", column(column(self._name, self._kind, spacing=0), self._summary, self._words, None))
        )
        words.setHorizontalScrollBarPolicy(Qt.ScrollBarPolicy.ScrollBarAlwaysOff)
        actions = Flow()
        for button in buttons:
            actions.addWidget(button)
        self.people = CastList(desk, "Who gets it", 14)
        self.people.empty_text = "Nobody to give it to. Make characters on the Cast page."
        self.people.setSelectionMode(QAbstractItemView.SelectionMode.ExtendedSelection)
        self.people.chosen.connect(self._label_buttons)
        self.people.entered_key.connect(self.apply)
        self.people.doubleClicked.connect(self.apply)
        self._filter = SearchField(self.people, "Filter characters", "Filter characters")
        self._filter.textChanged.connect(self._narrow)
        self._give, self._use = Button("Give", self.give, role="primary"), Button("Use", self.use)
        self.handing = (self._give, self._use)
        for button in self.handing:
            button.setSizePolicy(QSizePolicy.Policy.Ignored, QSizePolicy.Policy.Fixed)
        layout = column(words, actions, rule(), self._filter, self.people, row(self._give, self._use), margin=14)
        layout.setStretch(0, 5)
        layout.setStretch(4, 3)
        self.setLayout(layout)

    def show_entry(self, entry: Item | None) -> None:
        self.entry, rules = entry, self._desk.rules
        if entry:
            kind, own = rules.kinds[entry.kind], entry.id in self._desk.world.homebrew
            texts = (rules.in_prose(entry), f"{kind.label} · {'your own' if own else rules.name}", kind.summary(entry))
            words = "\n\n".join(describe.explain(rules, entry))
        else:
            texts, words = ("", "Choose an entry to read about it.", ""), ""
        for label, text in zip((self._name, self._kind, self._summary, self._words), (*texts, words), strict=True):
            label.setText(text)
            label.setVisible(bool(text))
        if not self.people.ids():
            self.people.select(self.people.cast.first())
        self._label_buttons()

    def _narrow(self, text: str) -> None:
        self.people.empty_text = "Nobody matches."
        self.people.cast.narrow(text)
        self.people.select(self.people.cast.first())
        self._label_buttons()

    def _label_buttons(self) -> None:
        kind, chosen = self._desk.rules.kinds[self.entry.kind] if self.entry else None, bool(self.people.ids())
        names = names_of(self._desk.world, self.people.ids())
        self._give.set_label(f"Give to {names}" if chosen else "Give")
        self._use.set_label(f"Use on {names}" if chosen else "Use")
        self._give.setVisible(kind is None or kind.carried)
        self._give.setEnabled(kind is not None and chosen)
        self._use.setVisible(bool(kind and kind.verb))

    def apply(self) -> None:
        """Whichever of giving and using suits the entry."""
        if self.entry:
            (self.give if self._desk.rules.kinds[self.entry.kind].carried else self.use)()

    def give(self) -> None:
        if self.entry and (ids := self.people.ids()):
            receive(self._desk, [self.entry.id], ids, carry=True)

    def use(self) -> None:
        if self.entry:
            self._desk.use_entry(self.entry, self.people.ids())
