"""The form for initiative that was rolled with real dice."""

from collections.abc import Callable, Mapping, Sequence
from functools import partial

from PySide6.QtCore import Qt
from PySide6.QtWidgets import QCheckBox, QGridLayout, QLineEdit, QWidget

from gloaming.rules import describe
from gloaming.rules.encounter import Encounter
from gloaming.rules.play import Outcome, Play
from gloaming.rules.values import Refused, fold
from gloaming.rules.world import World
from gloaming.ui.desk import Desk
from gloaming.ui.page import Command
from gloaming.ui.shell import keys, memory
from gloaming.ui.widgets.basics import Label
from gloaming.ui.widgets.prompt import SavingDialog

_ASK = "Ask for the players' scores each round"


def _key(desk: Desk) -> str:
    return memory.campaign_key(desk.campaign.path, "initiative")


def players_roll_their_own(desk: Desk) -> bool:
    return desk.rules.initiative_each_round and memory.text(_key(desk)) == "ask"


def initiative_due(world: World, outcome: Outcome) -> dict[str, int | None]:
    """Who gets a new score in a step. It is filled in where it comes back from a round that was undone."""
    due: dict[str, int | None] = {}
    was, now = world.encounter, outcome.changes.get(("encounter", world.chronicle.encounter))
    if was and isinstance(now, Encounter) and now.round > was.round:
        due = {each.id: each.score for each in now.combatants if each.id in world.undone.order(now)}
    return due | {throw.roll.who: None for throw in outcome.throws if throw.roll.name == "initiative"}


def _by_name(name: str) -> tuple[str, int, str]:
    """Thug 2 comes before Thug 10."""
    return fold(name).rstrip("0123456789"), len(name), name


def _number(text: str) -> int | None:
    try:
        return int(text.strip().replace("−", "-"))
    except ValueError:
        return None


class InitiativeForm(SavingDialog):
    """`gesture` gets the scores that were typed or changed. A `correction` has no bearing on later rounds."""

    def __init__(
        self,
        desk: Desk,
        parent: QWidget,
        title: str,
        scores: Mapping[str, int | None],
        gesture: Callable[[Play, dict[str, int]], object],
        *,
        step: str = "",
        blank: str = "",
        correction: bool = False,
    ) -> None:
        super().__init__(desk, title, parent, width=580)
        self._scores, self._gesture, self._step = scores, gesture, step or title
        characters = desk.world.characters
        # By name, so that the rows are where they were last round.
        listed = sorted(scores, key=lambda who: (characters[who].role != "player", _by_name(characters[who].name)))
        self._players = [who for who in listed if characters[who].role == "player"]
        rolls = {who: describe.initiative_roll(desk.world, who) for who in listed}
        self._grid = QGridLayout()
        self._grid.setColumnStretch(2, 1)
        self._fields = {who: self._add_row(who, roll, line) for line, (who, roll) in enumerate(rolls.items())}
        self._ask = QCheckBox(_ASK)
        self._ask.setAccessibleName(_ASK)
        self._ask.setChecked(memory.text(_key(desk)) != "roll")
        self.body.addWidget(Label(f"{self._advice(list(rolls.values()))} {blank}".strip(), "muted", wrap=True))
        self.body.addLayout(self._grid)
        self.body.addWidget(self._ask)
        self._ask.setVisible(desk.rules.initiative_each_round and bool(self._players) and not correction)
        self.body.addStretch(1)
        self.add_save(self._submit, "Apply")
        self.accepted.connect(self._remember)
        # It opens by itself each round, so it must not stand in the way of ending the evening.
        keys.bind(self, [Command("", "Quit", parent.window().close, ("Ctrl+Q",))])
        first = next(iter(self._fields.values()))
        first.setFocus()
        first.selectAll()

    @staticmethod
    def _advice(rolls: Sequence[describe.InitiativeRoll]) -> str:
        added = ", with any bonus added" if any(each.bonus for each in rolls) else ""
        return f"Type the {rolls[0].counted}{added}."

    def _add_row(self, who: str, roll: describe.InitiativeRoll, line: int) -> QLineEdit:
        # A long name gives way, so that the roll always shows.
        name = self.fontMetrics().elidedText(self.desk.world.characters[who].name, Qt.TextElideMode.ElideMiddle, 220)
        label, remark = Label(f"{name} ({roll.words})"), Label(role="accent")
        field = QLineEdit("" if self._scores[who] is None else str(self._scores[who]))
        field.setAccessibleName(label.text())
        field.setFixedWidth(64)
        field.textEdited.connect(partial(self._typed, roll, remark))
        for place, widget in enumerate((label, field, remark)):
            self._grid.addWidget(widget, line, place)
        return field

    def _typed(self, roll: describe.InitiativeRoll, remark: Label, text: str) -> None:
        self.problem.clear()
        score = _number(text)
        remark.setText("" if score is None or roll.low <= score <= roll.high else f"The roll gives {roll.span}.")

    def _changed(self) -> dict[str, int]:
        typed = {}
        for who, field in self._fields.items():
            if (score := _number(field.text())) is None and field.text().strip():
                raise Refused(f"{self.desk.world.characters[who].name}'s initiative must be a whole number.")
            if score is not None and score != self._scores[who]:
                typed[who] = score
        return typed

    def _submit(self) -> None:
        try:
            gesture, scores = self._gesture, self._changed()
        except Refused as reason:
            self.problem.setText(str(reason))
        else:
            self.save(self._step, lambda play: gesture(play, scores), by_rules=True)

    def _remember(self) -> None:
        """The asking begins with the first score typed for a player. From then on the box decides."""
        if self._ask.isHidden():
            return
        if not self._ask.isChecked():
            memory.keep(_key(self.desk), "roll")
        elif memory.text(_key(self.desk)) or self._changed().keys() & self._players:
            memory.keep(_key(self.desk), "ask")
