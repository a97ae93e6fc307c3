"""Attributes, skills and the game's other ratings: dots to set, and names to roll."""

from collections.abc import Sequence
from functools import partial

from PySide6.QtCore import QPoint, Qt
from PySide6.QtWidgets import QGridLayout, QWidget

from gloaming.rules import cast
from gloaming.rules.action import Action
from gloaming.rules.character import Character
from gloaming.rules.fields import Field
from gloaming.rules.ruleset import Ruleset
from gloaming.rules.values import Values, evolve
from gloaming.rules.wording import signed
from gloaming.ui.cast.dots import PER_ROW, Rating
from gloaming.ui.cast.parts import INSET, DotRow, heading, number_dialog, popup
from gloaming.ui.cast.subject import Subject
from gloaming.ui.widgets.basics import Label, column, tip

COLUMNS = 3
_HINT = "Click a dot to set it, or type a number. Click an Attribute and a skill to roll them."


def trait_field(rules: Ruleset, key: str) -> Field:
    return next((each for each in rules.ratings if each.key == key), Field(key, rules.labels[key], "number"))


def trait_rating(rules: Ruleset, character: Character, key: str) -> Rating:
    """A rating with a small ceiling has a dot for each point; any other, such as Size, is just a number."""
    high = next((each.high for each in rules.ratings if each.key == key), rules.dots)
    return Rating(rules.rating(character, key), rules.in_force(character, key), int(high if high <= PER_ROW else 0))


def columns(count: int = COLUMNS) -> QGridLayout:
    grid = QGridLayout()
    grid.setHorizontalSpacing(10)
    grid.setVerticalSpacing(10)
    for index in range(count):
        grid.setColumnStretch(index, 1)
    return grid


class Traits(QWidget):
    def __init__(self, subject: Subject) -> None:
        super().__init__()
        self._subject = subject
        self._rows: dict[str, DotRow] = {}
        self._picked = ""
        self._shown = ""
        rules = subject.desk.rules
        self._hint = Label(_HINT, "muted", wrap=True)
        self._hint.setIndent(INSET)
        others = [field.key for field in rules.ratings]
        self.setLayout(
            column(
                self._groups(list(rules.attributes.items())),
                self._groups([(f"{name} skills", keys) for name, keys in rules.skills.items()]),
                self._hint,
                self._groups([("Other traits", others[::2]), ("", others[1::2])], 2),
                spacing=10,
            )
        )

    def _groups(self, groups: Sequence[tuple[str, Sequence[str]]], count: int = COLUMNS) -> QGridLayout:
        grid = columns(count)
        for index, (name, keys) in enumerate(groups):
            group = column(heading(name), *map(self._row, keys), spacing=0)
            grid.addLayout(group, index // count, index % count, Qt.AlignmentFlag.AlignTop)
        return grid

    def _row(self, key: str) -> DotRow:
        rules = self._subject.desk.rules
        made = self._rows[key] = DotRow()
        rolls = key in rules.attribute_keys or key in rules.skill_keys
        made.name.setCheckable(rolls)
        click = partial(self.pick if rolls else self._ask, key)
        made.name.clicked.connect(lambda: click())
        made.dots.picked.connect(click)
        made.dots.valueChanged.connect(partial(self._set, key))
        made.dots.typed.connect(partial(self._type, key))
        made.dots.number_requested.connect(partial(self._ask, key))
        for part in (made.name, made.dots):
            part.setContextMenuPolicy(Qt.ContextMenuPolicy.CustomContextMenu)
            part.customContextMenuRequested.connect(partial(self._menu, key, part))
        return made

    def show_character(self, character: Character) -> None:
        if character.id != self._shown:
            self._mark("")
        self._shown, rules = character.id, self._subject.desk.rules
        for key, row in self._rows.items():
            field, rating = trait_field(rules, key), trait_rating(rules, character, key)
            specialty = character.specialties.get(key, "")
            row.show_name(key, field.label, "Roll" if row.name.isCheckable() else "Set", specialty)
            row.dots.show_rating(rating, int(field.low), int(field.high))
            why = [f"{field.label} {rating.bought}"]
            if (changes := rules.trait_changes(character, key)) or rating.now != rating.bought:
                why += [*(f"{reason} {signed(number)}" for reason, number in changes), f"Now {rating.now}"]
            row.dots.setAccessibleDescription(", ".join(why))
            row.setToolTip(tip([*why, *filter(None, (specialty and f"Specialty: {specialty}", field.hint))]))

    def _set(self, key: str, dots: int) -> None:
        label = f"Set {self._subject.desk.rules.labels[key]} to {dots}"
        self._subject.do(label, lambda play, who: cast.set_trait(play, who, key, dots))

    def _type(self, key: str, dots: int) -> None:
        label = f"Set {self._subject.desk.rules.labels[key]}"
        self._subject.later(label, lambda character: evolve(character, traits=character.traits | {key: dots}))

    def _ask(self, key: str) -> None:
        field = trait_field(self._subject.desk.rules, key)
        number_dialog(
            self._subject,
            field,
            self._rows[key].dots.value(),
            lambda play, who, dots: cast.set_trait(play, who, key, dots),
            self,
        ).open()

    def _menu(self, key: str, part: QWidget, where: QPoint) -> None:
        subject, rules = self._subject, self._subject.desk.rules
        choices = {"Set a number…": partial(self._ask, key)}
        if key in rules.attribute_keys or key in rules.skill_keys:
            choices[f"Roll {rules.labels[key]}…"] = partial(self._roll, key)
        if any(key in lost.attributes for lost in subject.character.lost):
            label = f"Restore {rules.labels[key]}"
            choices["Restore the lost dots"] = partial(subject.do, label, partial(cast.restore_dots, key=key))
        popup(part, choices, where)

    def pick(self, key: str) -> None:
        """The first of a pair is marked, and the second opens the roll. The same name again rolls it alone."""
        first, attributes = self._picked, self._subject.desk.rules.attribute_keys
        if not first or (first != key and first not in attributes and key not in attributes):
            self._mark(key)
        else:
            self._mark("")
            self._roll(*dict.fromkeys((first, key)))
        self._rows[key].name.setChecked(key == self._picked)

    def _mark(self, key: str) -> None:
        if self._picked:
            self._rows[self._picked].name.setChecked(False)
        self._picked, rules = key, self._subject.desk.rules
        if key in rules.attribute_keys:
            self._hint.setText(
                f"{rules.labels[key]} + …? Click a skill or an Attribute, or the same again to roll it alone."
            )
        else:
            self._hint.setText(f"… + {rules.labels[key]}? Click an Attribute to roll them." if key else _HINT)

    def _roll(self, *keys: str) -> None:
        attributes = self._subject.desk.rules.attribute_keys
        ordered = sorted(keys, key=lambda key: key not in attributes)
        chosen = zip(("attribute", "skill"), (*ordered, ""), strict=False)
        values: Values = dict(chosen) if ordered[0] in attributes else {"skill": ordered[0]}
        self._subject.resolve(Action("test", by=self._subject.id, values=values))
