"""Pools of points to spend, and derived traits with their reasons."""

from collections.abc import Callable
from functools import partial

from PySide6.QtCore import QPoint, Qt
from PySide6.QtWidgets import QWidget

from gloaming.rules import cast
from gloaming.rules.character import Character
from gloaming.rules.fields import Field
from gloaming.rules.play import Play
from gloaming.rules.ruleset import Derived, Reserve, Ruleset
from gloaming.rules.values import evolve, without
from gloaming.rules.wording import signed
from gloaming.ui.cast.dots import PER_ROW, Rating
from gloaming.ui.cast.parts import DotRow, Line, Stock, heading, number_dialog, popup
from gloaming.ui.cast.subject import Subject
from gloaming.ui.cast.talents import new_name
from gloaming.ui.widgets.basics import Button, Label, column, row, rule, tip
from gloaming.ui.widgets.prompt import Answers, Prompt

POOL = Derived("pool", "Pool for every action", [], 0)
_POOL_MEANS = "One number stands in for Attribute + skill on every action. Initiative still comes from Attributes."
MOST_DOTS = 5 * PER_ROW


def derived_traits(rules: Ruleset, character: Character) -> list[Derived]:
    flat = [POOL._replace(value=character.overrides[POOL.key])] if POOL.key in character.overrides else []
    return [*flat, *rules.derived(character)]


class Pools(QWidget):
    def __init__(self, subject: Subject) -> None:
        super().__init__()
        self._subject = subject
        self._rows = Stock(column(spacing=0), self._row)
        self.setLayout(
            column(heading("Pools", "Add a pool", partial(self._ask_pool, "")), self._rows.layout, spacing=0)
        )

    def show_character(self, character: Character) -> None:
        reserves = [r for r in self._subject.desk.rules.reserves(character) if r.size or r.key in character.reserves]
        for line, reserve in self._rows.paired(reserves):
            line.show_name(reserve.key, reserve.label, "Options for", f"of {reserve.size}")
            line.dots.setAccessibleName(f"{reserve.label} left")
            line.dots.show_rating(Rating(reserve.left, reserve.left, min(reserve.size, MOST_DOTS)), 0, reserve.size)
            line.setToolTip(tip(f"{reserve.label}: {reserve.left} of {reserve.size} left"))

    def _reserve(self, key: str) -> Reserve:
        return next(each for each in self._subject.desk.rules.reserves(self._subject.character) if each.key == key)

    def _row(self) -> DotRow:
        line = DotRow(numbered=True)
        line.dots.valueChanged.connect(lambda left: self._set(line.key, left))
        line.dots.typed.connect(lambda left: self._type(line.key, left))
        line.dots.number_requested.connect(lambda: self._ask_left(line.key))
        line.dots.picked.connect(lambda: self._menu(line))
        line.name.clicked.connect(lambda: self._menu(line))
        line.setContextMenuPolicy(Qt.ContextMenuPolicy.CustomContextMenu)
        line.customContextMenuRequested.connect(lambda where: self._menu(line, where))
        return line

    def _set(self, key: str, left: int) -> None:
        self._subject.do(f"Set {self._reserve(key).label} to {left}", partial(cast.set_reserve, key=key, left=left))

    def _type(self, key: str, left: int) -> None:
        reserve = self._reserve(key)
        spent = {key: reserve.size - left}
        self._subject.later(f"Set {reserve.label} left", lambda each: evolve(each, spent=each.spent | spent))

    def _ask_left(self, key: str) -> None:
        reserve = self._reserve(key)
        field = Field("", f"{reserve.label} left", "number", high=reserve.size)
        number_dialog(
            self._subject, field, reserve.left, lambda play, who, n: cast.set_reserve(play, who, key, n), self
        ).open()

    def _menu(self, line: DotRow, where: QPoint | None = None) -> None:
        reserve = self._reserve(line.key)
        choices: dict[str, Callable[[], object]] = {
            "Spend one": partial(self._set, reserve.key, max(0, reserve.left - 1)),
            "Refill": partial(self._set, reserve.key, reserve.size),
            "Set what is left…": partial(self._ask_left, reserve.key),
        }
        if reserve.key in self._subject.character.reserves:
            choices["Rename or resize…"] = partial(self._ask_pool, reserve.key)
            choices["Remove"] = partial(self._subject.edit, f"Remove {reserve.label}", partial(_dropped, reserve.key))
        popup(line, choices, where)

    def _ask_pool(self, old: str) -> None:
        subject, who = self._subject, self._subject.id

        def save(play: Play, got: Answers) -> None:
            bare, spent = _dropped(old, play[who]), min(play[who].spent.get(old, 0), got.number("size"))
            name = new_name(bare, got.text("name"), (each.label for each in play.rules.reserves(bare)))
            cast.edit(
                play,
                evolve(bare, reserves=bare.reserves | {name: got.number("size")}, spent=bare.spent | {name: spent}),
            )

        size = Field("size", "Size", "number", subject.character.reserves.get(old, 10))
        fields = [Field("name", "Name", "text", old, hint="Such as Vitae, Essence or Mana."), size]
        Prompt(subject.desk, self, f"Change {old}" if old else "Add a pool", fields, save).open()


def _dropped(key: str, character: Character) -> Character:
    return evolve(character, reserves=without(character.reserves, key), spent=without(character.spent, key))


class DerivedTraits(QWidget):
    def __init__(self, subject: Subject) -> None:
        super().__init__()
        self._subject = subject
        self._lines = Stock(column(spacing=0), self._line)
        self.setLayout(column(heading("Derived traits"), self._lines.layout, spacing=0))

    def _line(self) -> Line:
        line = Line()
        line.clicked.connect(lambda: self.ask(line.key))
        return line

    def show_character(self, character: Character) -> None:
        for line, each in self._lines.paired(derived_traits(self._subject.desk.rules, character)):
            line.key, by_hand = each.key, each.key in character.overrides
            why = [_POOL_MEANS] if each.key == POOL.key else [f"{reason} {signed(n)}" for reason, n in each.lines]
            why.append(f"Set by hand to {each.value}." if by_hand else "Click to set it by hand.")
            value = f"by hand · {each.value}" if by_hand and each.key != POOL.key else str(each.value)
            line.show_text(each.label, value, why, ink="accent" if by_hand else "text", strong=True)

    def ask(self, key: str) -> None:
        """Shows the formula, and takes a number to stand in for it."""
        subject, character = self._subject, self._subject.character
        found = {each.key: each for each in derived_traits(subject.desk.rules, character)}
        derived = found.get(key, POOL._replace(value=4))

        def override(play: Play, who: str, number: int) -> None:
            cast.edit(play, evolve(play[who], overrides=play[who].overrides | {key: number}))

        def release() -> None:
            subject.edit(f"Reset {derived.label}", lambda each: evolve(each, overrides=without(each.overrides, key)))
            dialog.accept()

        dialog = number_dialog(subject, Field("", derived.label, "number"), derived.value, override, self)
        reasons = column(*(row(Label(reason), None, Label(signed(n))) for reason, n in derived.lines), spacing=4)
        if key == POOL.key:
            reasons.addWidget(Label(_POOL_MEANS, "muted", wrap=True))
        else:
            total = subject.desk.rules.derive(evolve(character, overrides={}), key, "", derived.lines).value
            reasons.addWidget(rule())
            reasons.addLayout(row(Label("By the rules", "strong"), None, Label(str(total), "strong")))
        dialog.body.insertLayout(0, reasons)
        if key in character.overrides:
            label = "Use the sheet" if key == POOL.key else "Use the rules"
            dialog.buttons.insertWidget(0, Button(label, release))
        dialog.open()
