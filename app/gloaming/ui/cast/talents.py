"""The free-named parts of a sheet: specialties, merits, powers and tags."""

import re
from collections.abc import Callable, Iterable, Mapping
from functools import partial
from typing import Literal

from PySide6.QtCore import QPoint, QSize, Qt, QTimer
from PySide6.QtGui import QKeyEvent, QMouseEvent, QStandardItem, QStandardItemModel
from PySide6.QtWidgets import QCompleter, QLineEdit, QScrollArea, QWidget

from gloaming.rules import cast, limits
from gloaming.rules.action import Action
from gloaming.rules.character import Character, bare_name
from gloaming.rules.describe import Badge
from gloaming.rules.fields import Choice, Field, checked_name
from gloaming.rules.play import Play
from gloaming.rules.values import Refused, evolve, fold, without
from gloaming.ui.cast.dots import Rating
from gloaming.ui.cast.parts import Chip, DotRow, Stock, heading, inset, number_dialog, popup
from gloaming.ui.cast.subject import Subject
from gloaming.ui.cast.traits import columns
from gloaming.ui.widgets.basics import column, tip
from gloaming.ui.widgets.flow import Flow
from gloaming.ui.widgets.prompt import Answers, Prompt

Words = Literal["powers", "tags"]
_SETTLED = 30
"""Milliseconds."""
_NAME = Qt.ItemDataRole.UserRole


def meaning(known: Mapping[str, str], name: str) -> str:
    """What the rules do with a name."""
    wanted = bare_name(name)
    return next((does for each, does in known.items() if fold(each) == wanted), "")


class Adder(QLineEdit):
    """Takes any name, and suggests those that the rules know, with what each does."""

    def __init__(self, name: str, known: Mapping[str, str], add: Callable[[str], object]) -> None:
        super().__init__()
        self._known, self._add = known, add
        self.setAccessibleName(name)
        self.setPlaceholderText(f"{name}…")
        self.setMaxLength(limits.NAME)
        self.setMinimumWidth(80)
        model = QStandardItemModel(self)
        for each, does in known.items():
            model.appendRow(item := QStandardItem(f"{each}: {does}"))
            item.setData(each, _NAME)
            item.setSizeHint(self.fontMetrics().size(0, item.text()) + QSize(8, 8))
        self.suggestions = QCompleter(model, self)
        self.suggestions.setCompletionRole(_NAME)
        self.suggestions.setCaseSensitivity(Qt.CaseSensitivity.CaseInsensitive)
        self.suggestions.setFilterMode(Qt.MatchFlag.MatchContains)
        self.suggestions.setMaxVisibleItems(12)
        self.suggestions.setWrapAround(False)
        self.suggestions.setWidget(self)
        self.suggestions.activated.connect(self._take)
        self.textEdited.connect(self._suggest)

    def _suggest(self) -> None:
        self.suggestions.setCompletionPrefix(self.text())
        view, area = self.suggestions.popup(), self.rect()
        if view:
            view.setProperty("role", "popup")
            area.setWidth(max(area.width(), min(view.sizeHintForColumn(0) + 24, 640)))
        self.suggestions.complete(area)
        only = self.suggestions.completionModel().index(0, 0)
        if view and self.suggestions.completionCount() == 1 and fold(only.data(_NAME)).startswith(fold(self.text())):
            view.setCurrentIndex(only)

    def _take(self, name: str) -> None:
        self.clear()
        if name.strip():
            self._add(next((each for each in self._known if fold(each) == fold(name)), name))
            # What was added pushes it down, once the layouts have caught up.
            QTimer.singleShot(_SETTLED, self, self._stay_in_sight)

    def _stay_in_sight(self) -> None:
        holder = self.parentWidget()
        while holder and not isinstance(holder, QScrollArea):
            holder = holder.parentWidget()
        if isinstance(holder, QScrollArea):
            holder.ensureWidgetVisible(self)

    def mousePressEvent(self, event: QMouseEvent) -> None:
        super().mousePressEvent(event)
        QTimer.singleShot(0, self, self._suggest)

    def keyPressEvent(self, event: QKeyEvent) -> None:
        view = self.suggestions.popup()
        offering = view is not None and view.isVisible()
        if event.key() in (Qt.Key.Key_Return, Qt.Key.Key_Enter):
            name = view.currentIndex().data(_NAME) if view and offering else None
            if view:
                view.hide()
            self._take(name or self.text())
        elif event.key() == Qt.Key.Key_Down and not offering:
            self._suggest()
        else:
            super().keyPressEvent(event)


class Talents(QWidget):
    def __init__(self, subject: Subject) -> None:
        super().__init__()
        self._subject, rules = subject, subject.desk.rules
        self._known: dict[Words, Mapping[str, str]] = {"powers": rules.known_powers, "tags": rules.known_tags}
        self._specialties = Stock(Flow(4), self._specialty_chip)
        self._merits = Stock(column(spacing=0), self._merit_row)
        self._words = {key: Stock(Flow(4), partial(self._word_chip, key)) for key in self._known}
        self._adders = [
            Adder(f"Add to {rules.merits_label}", rules.known_merits, self._add_merit),
            *(Adder(f"Add a {key[:-1]}", known, partial(self._add_word, key)) for key, known in self._known.items()),
        ]
        self._shown = ""
        merits, powers, tags = (inset(adder, top=4) for adder in self._adders)
        title = heading("Specialties", "Add a specialty", partial(self._ask_specialty, ""), beside=True)
        specialties = column(title, inset(self._specialties.layout), spacing=0)
        left = column(column(heading(rules.merits_label), self._merits.layout, merits, spacing=0), specialties, None)
        right = column(
            column(heading("Powers"), inset(self._words["powers"].layout), powers, spacing=0),
            column(heading("Tags"), inset(self._words["tags"].layout), tags, spacing=0),
            None,
        )
        grid = columns(2)
        grid.setContentsMargins(0, 0, 0, 0)
        grid.addLayout(left, 0, 0)
        grid.addLayout(right, 0, 1)
        self.setLayout(grid)

    def show_character(self, character: Character) -> None:
        rules = self._subject.desk.rules
        if character.id != self._shown:
            self._shown = character.id
            for adder in self._adders:
                adder.clear()
        for chip, (key, text) in self._specialties.paired(list(character.specialties.items())):
            chip.show_badge(Badge(f"{rules.labels.get(key, key)}: {text}", "plain", "Click to change it."), key)
        for row, (name, dots) in self._merits.paired(list(character.merits.items())):
            row.show_name(name, name, "Options for")
            row.dots.show_rating(Rating(dots, dots, rules.dots))
            row.setToolTip(tip([f"{name} {dots}", *filter(None, [meaning(rules.known_merits, name)])]))
        for key, stock in self._words.items():
            for chip, word in stock.paired(getattr(character, key)):
                does = meaning(self._known[key], word)
                chip.show_badge(Badge(word, "condition" if does else "plain", does), word)

    def _specialty_chip(self) -> Chip:
        chip = Chip()
        chip.clicked.connect(lambda: self._ask_specialty(chip.key))
        chip.removed.connect(
            lambda: self._subject.edit(
                "Remove a specialty", lambda each: evolve(each, specialties=without(each.specialties, chip.key))
            )
        )
        return chip

    def _ask_specialty(self, key: str) -> None:
        subject, rules, who = self._subject, self._subject.desk.rules, self._subject.id
        skills = tuple(Choice(each, rules.labels[each]) for each in sorted(rules.skill_keys))

        def save(play: Play, got: Answers) -> None:
            kept, skill, text = without(play[who].specialties, key), got.text("skill"), got.text("text").strip()
            if not text:
                raise Refused("Name the specialty.")
            both = ", ".join(dict.fromkeys(filter(None, (kept.get(skill), text))))
            cast.edit(play, evolve(play[who], specialties=kept | {skill: both}))

        best = max(skills, key=lambda each: rules.rating(subject.character, each.key))
        fields = [
            Field("skill", "Skill", "choice", key or best.key, choices=skills),
            Field("text", "Specialty", "text", subject.character.specialties.get(key, "")),
        ]
        Prompt(subject.desk, self, "Change a specialty" if key else "Add a specialty", fields, save).open()

    def _merit_row(self) -> DotRow:
        row = DotRow()
        row.name.clicked.connect(lambda: self._merit_menu(row))
        row.dots.picked.connect(lambda: self._merit_menu(row))
        row.setContextMenuPolicy(Qt.ContextMenuPolicy.CustomContextMenu)
        row.customContextMenuRequested.connect(lambda where: self._merit_menu(row, where))
        row.dots.valueChanged.connect(
            lambda dots: self._subject.edit(f"Set {row.key} to {dots}", _rated(row.key, dots))
        )
        row.dots.typed.connect(lambda dots: self._subject.later(f"Set {row.key}", _rated(row.key, dots)))
        row.dots.number_requested.connect(lambda: self._ask_dots(row.key))
        row.dots.removed.connect(lambda: self._remove_merit(row.key))
        return row

    def _merit_menu(self, row: DotRow, where: QPoint | None = None) -> None:
        subject, name = self._subject, row.key
        choices: dict[str, Callable[[], object]] = {}
        choices["Roll it…"] = partial(subject.resolve, Action("test", by=subject.id, values={"background": name}))
        choices["Set a number…"] = partial(self._ask_dots, name)
        choices["Rename…"] = partial(self._rename_merit, name)
        choices["Remove"] = partial(self._remove_merit, name)
        popup(row, choices, where)

    def _add_merit(self, text: str) -> None:
        """A number after the name is its rating. Without one, a merit that has only one cost gets that."""
        rules, found = self._subject.desk.rules, re.fullmatch(r"(.+) ([0-9]{1,2})", text.strip())
        name, dots = (found[1], int(found[2])) if found else (text, rules.merit_costs.get(bare_name(text), 1))
        name = next((each for each in rules.known_merits if fold(each) == fold(name)), name)

        def add(character: Character) -> Character:
            return _rated(new_name(character, name, character.merits), dots)(character)

        self._subject.edit(f"Add {name.strip()}", add)

    def _ask_dots(self, name: str) -> None:
        def save(play: Play, who: str, dots: int) -> None:
            cast.edit(play, _rated(name, dots)(play[who]))

        number_dialog(self._subject, Field("", name, "number"), self._subject.character.merits[name], save, self).open()

    def _rename_merit(self, name: str) -> None:
        who = self._subject.id

        def save(play: Play, got: Answers) -> None:
            merits = play[who].merits
            new = new_name(play[who], got.text("name"), without(merits, name))
            cast.edit(play, evolve(play[who], merits={new if each == name else each: n for each, n in merits.items()}))

        Prompt(self._subject.desk, self, f"Rename {name}", [Field("name", "Name", "text", name)], save).open()

    def _remove_merit(self, name: str) -> None:
        self._subject.edit(f"Remove {name}", lambda each: evolve(each, merits=without(each.merits, name)))

    def _word_chip(self, key: Words) -> Chip:
        chip = Chip()

        def remove(character: Character) -> Character:
            return _with_words(character, key, [each for each in getattr(character, key) if each != chip.key])

        chip.removed.connect(lambda: self._subject.edit(f"Remove {chip.key}", remove))
        return chip

    def _add_word(self, key: Words, name: str) -> None:
        def add(character: Character) -> Character:
            words = getattr(character, key)
            return _with_words(character, key, [*words, new_name(character, name, words)])

        self._subject.edit(f"Add {name.strip()}", add)


def _rated(name: str, dots: int) -> Callable[[Character], Character]:
    return lambda character: evolve(character, merits=character.merits | {name: dots})


def _with_words(character: Character, key: Words, words: list[str]) -> Character:
    return evolve(character, powers=tuple(words)) if key == "powers" else evolve(character, tags=tuple(words))


def new_name(character: Character, name: str, taken: Iterable[str]) -> str:
    name = checked_name(name)
    if fold(name) in map(fold, taken):
        raise Refused(f"{character.name} already has {name}.")
    return name
