"""One form for every kind of homebrew, and for the things that characters carry."""

from collections.abc import Callable, Sequence
from functools import partial

from PySide6.QtCore import Qt, QTimer, Signal
from PySide6.QtWidgets import QAbstractSpinBox, QFrame, QLineEdit, QMenu, QPlainTextEdit, QWidget

from gloaming.rules import chronicle, describe, limits
from gloaming.rules.effects import EFFECTS, checked_effect
from gloaming.rules.fields import Field
from gloaming.rules.items import Effect, Item, Kind
from gloaming.rules.play import Play
from gloaming.rules.ruleset import Ruleset
from gloaming.rules.values import Refused, evolve
from gloaming.rules.world import World
from gloaming.ui.catalogs.form import Form
from gloaming.ui.catalogs.views import combo, order_tabs
from gloaming.ui.desk import Desk
from gloaming.ui.widgets.basics import Button, Label, clear, column, frame, literal, row, scrolling, tip
from gloaming.ui.widgets.prompt import SavingDialog

_COLUMNS = 4


class EffectCard(QFrame):
    removed = Signal()

    def __init__(self, world: World, effect: Effect) -> None:
        super().__init__()
        rule, self._kind = EFFECTS[effect.kind], effect.kind
        self.form = Form(world, rule.fields(world.ruleset), effect.values, 2, owner=rule.label)
        remove = Button("Remove", self.removed.emit, role="quiet")
        remove.setAccessibleName(f"Remove {rule.label}")
        name = Label(rule.label, "strong", wrap=True)
        name.setToolTip(tip(rule.about))
        line = row(name, self.form, remove, margin=8)
        line.setStretch(0, 2)
        line.setStretch(1, 5)
        self.setLayout(line)
        self.setStyleSheet("EffectCard { background: palette(button); border-radius: 8px; }")

    def effect(self) -> Effect:
        return Effect(self._kind, self.form.values)


class EntryDialog(SavingDialog):
    """Unless `keep` says otherwise, it saves to the table's own catalog.

    An entry with no name may become any kind, and another one of `kinds`.
    """

    saved = Signal(str)
    """Whatever `keep` returned: by default, the entry's id."""

    def __init__(
        self,
        desk: Desk,
        entry: Item,
        parent: QWidget | None,
        *,
        title: str = "",
        keep: Callable[[Play, Item], str | None] = chronicle.save_entry,
        kinds: Sequence[Kind] = (),
    ) -> None:
        super().__init__(desk, title or (f"Edit {entry.name}" if entry.name else "New entry"), parent, width=1000)
        self._entry, self._keep, self._kept = entry, keep, ""
        self._forms: list[Form] = []
        self._cards: list[EffectCard] = []
        self._name = QLineEdit(entry.name)
        self._name.setMaxLength(limits.NAME)
        self._name.setAccessibleName("Name")
        self._name.setPlaceholderText("Name")
        self._notes = QPlainTextEdit(entry.notes)
        self._notes.setAccessibleName("Description")
        self._notes.setPlaceholderText("What it is, in your own words")
        self._notes.setTabChangesFocus(True)
        self._notes.setFixedHeight(self.fontMetrics().height() * 4)
        self.body.setContentsMargins(0, 0, 6, 0)
        self._fields, self._effects = column(spacing=12), column(spacing=6)
        add = Button("Add a special effect ▾")
        add.setAccessibleName("Add a special effect")
        add.setMenu(self._effect_menu())
        self._effects_part = frame("", column(Label("Special effects", "heading"), self._effects, row(add, None)))
        for part in (row(self._name, self._kind_box(kinds)), self._fields):
            self.body.addLayout(part)
        self.body.addWidget(self._effects_part)
        self.body.addLayout(column(Label("Description", "heading"), self._notes, None))
        self._summary, self._words = Label(role="accent", wrap=True), Label(wrap=True)
        self._place_preview()
        self.add_save(self._save)
        self._show_fields()
        for effect in entry.effects:
            self._add_effect(effect)
        self._notes.textChanged.connect(self._preview)
        self.accepted.connect(lambda: self.saved.emit(self._kept))
        self._name.setFocus(Qt.FocusReason.TabFocusReason)

    def _kind_box(self, offered: Sequence[Kind]) -> QWidget:
        kinds = self.desk.rules.kinds
        if self._entry.name and not offered:
            return Label(kinds[self._entry.kind].label, "muted")
        box = combo("Kind")
        for kind in offered or kinds.values():
            box.addItem(kind.label, kind.key)
        box.setCurrentIndex(box.findData(self._entry.kind))
        box.currentIndexChanged.connect(lambda: self._change_kind(box.currentData()))
        return box

    def _place_preview(self) -> None:
        """Beside the form, so that it stays in view while the form scrolls."""
        words = column(Label("In plain words", "heading"), self._summary, self._words, None, margin=12)
        well = frame("well", column(scrolling(frame("", words))))
        well.setFixedWidth(250)
        self.outline.removeWidget(self._holder)
        self.outline.insertLayout(1, row(self._holder, well, spacing=12), 1)

    def _effect_menu(self) -> QMenu:
        menu = QMenu(self)
        menu.setToolTipsVisible(True)
        for key, rule in EFFECTS.items():
            action = menu.addAction(literal(rule.label))
            action.setToolTip(tip(rule.about))
            action.triggered.connect(lambda _=False, key=key: self._begin_effect(key))
        return menu

    def _change_kind(self, kind: str) -> None:
        self._entry = evolve(self._entry, kind=kind, values={})
        self._show_fields()
        # The new fields count towards its size only once Qt has shown them.
        QTimer.singleShot(0, self, self._grow)

    def _show_fields(self) -> None:
        kind = self.desk.rules.kinds[self._entry.kind]
        clear(self._fields)
        self._forms = []
        for name, fields in _grouped(self.desk.rules, kind).items():
            values = {each.key: self._entry.values[each.key] for each in fields if each.key in self._entry.values}
            self._forms.append(form := Form(self.desk.world, fields, values, _columns(name, fields)))
            form.edited.connect(self._preview)
            self._fields.addLayout(column(Label(name, "heading"), form, spacing=4) if name else column(form))
        self._effects_part.setVisible(kind.takes_effects)
        self._preview()

    def _begin_effect(self, kind: str) -> None:
        self._add_effect(Effect(kind))
        if first := next(iter(self._cards[-1].form.controls.values()), None):
            (first.widget.findChild(QAbstractSpinBox) or first.widget).setFocus(Qt.FocusReason.TabFocusReason)

    def _add_effect(self, effect: Effect) -> None:
        card = EffectCard(self.desk.world, checked_effect(self.desk.rules, effect))
        card.form.edited.connect(self._preview)
        card.removed.connect(partial(self._remove_effect, card))
        self._cards.append(card)
        self._effects.addWidget(card)
        card.show()
        self._preview()
        self._grow()

    def _remove_effect(self, card: EffectCard) -> None:
        self._cards.remove(card)
        card.hide()
        card.deleteLater()
        self._preview()

    def _grow(self) -> None:
        if self.isVisible():
            self.resize(self.size().expandedTo(self.sizeHint()))
            spill = self.frameGeometry().bottom() - self.screen().availableGeometry().bottom()
            self.move(self.x(), self.y() - max(0, spill))

    def focusNextPrevChild(self, next: bool) -> bool:
        order_tabs(self)
        return super().focusNextPrevChild(next)

    def item(self) -> Item:
        takes_effects = self.desk.rules.kinds[self._entry.kind].takes_effects
        return evolve(
            self._entry,
            name=self._name.text(),
            values={key: value for form in self._forms for key, value in form.values.items()},
            effects=tuple(card.effect() for card in self._cards if takes_effects),
            notes=self._notes.toPlainText().strip(),
        )

    def _preview(self) -> None:
        rules, item = self.desk.rules, self.item()
        self.problem.clear()
        try:
            item = rules.checked_item(evolve(item, name=item.name.strip() or rules.kinds[item.kind].label))
        except Refused as reason:
            self.problem.setText(str(reason))
            return
        code = rules.kinds[item.kind].summary(item)
        self._summary.setText(f"Damage {code}" if code.isdigit() else code)
        self._summary.setHidden(not self._summary.text())
        self._words.setText(
            "\n\n".join(describe.explain(rules, item)) or "What it does appears here as you fill it in."
        )

    def _save(self) -> None:
        item = self.item()

        def keep(play: Play) -> None:
            self._kept = self._keep(play, item) or ""

        self.save(f"Save {item.name.strip()}", keep)


def _grouped(rules: Ruleset, kind: Kind) -> dict[str, list[Field]]:
    """The main fields lead, under no heading. A long form has headings for the rest."""
    groups: dict[str, list[Field]] = {"": [], "Attributes": [], "Details": [], "Switches": []}
    has_main = any(field.main for field in kind.fields)
    for field in kind.fields:
        if field.main or len(kind.fields) <= 2 * _COLUMNS:
            name = ""
        elif field.key in rules.attribute_keys:
            name = "Attributes"
        elif field.type == "flag":
            name = "Switches"
        else:
            name = "Details" if has_main or field.type != "number" else ""
        groups[name].append(field)
    return {name: fields for name, fields in groups.items() if fields}


def _columns(heading: str, fields: list[Field]) -> int:
    if heading == "Attributes":
        return len(fields) if len(fields) <= 6 else (len(fields) + 1) // 2
    return _COLUMNS - 1 if any(len(each.label) > 21 for each in fields) else _COLUMNS
