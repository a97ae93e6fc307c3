"""Dialogs that end in one gesture."""

from collections.abc import Callable, Sequence

from PySide6.QtWidgets import QAbstractSpinBox, QFormLayout, QLineEdit, QWidget

from gloaming.rules.fields import Field
from gloaming.rules.play import Play
from gloaming.rules.values import HasValues, Refused, Values
from gloaming.ui.desk import Desk
from gloaming.ui.widgets.basics import Button, ElidedLabel, Label
from gloaming.ui.widgets.controls import control
from gloaming.ui.widgets.dialog import Dialog


class SavingDialog(Dialog):
    """A dialog whose main button is one step on the campaign. A refusal is shown in it, and it stays open."""

    def __init__(self, desk: Desk, title: str, parent: QWidget | None, *, width: int = 560) -> None:
        super().__init__(title, parent, width=width)
        self.desk = desk

    def add_save(self, clicked: Callable[[], object], text: str = "Save") -> None:
        button = Button(text, clicked, key="Enter", role="primary")
        self.buttons.addWidget(button)
        button.setDefault(True)

    def save(self, label: str, gesture: Callable[[Play], object], *, by_rules: bool = False) -> None:
        def attempt() -> None:
            try:
                self.desk.attempt(label, gesture, by_rules=by_rules)
            except Refused as reason:
                self.problem.setText(str(reason))
            else:
                self.accept()

        self.desk.flush_requested.emit()
        self.desk.guarded(attempt)


class Answers(HasValues):
    def __init__(self, values: Values) -> None:
        self.values = values


class Prompt(SavingDialog):
    """A small form. Its title is the undo label."""

    def __init__(
        self,
        desk: Desk,
        parent: QWidget,
        title: str,
        fields: Sequence[Field],
        gesture: Callable[[Play, Answers], object],
        *,
        button: str = "Apply",
        about: str = "",
    ) -> None:
        super().__init__(desk, title, parent, width=440)
        self._gesture = gesture
        self._controls = {field.key: control(field, self.problem.clear, unit=desk.rules.unit) for field in fields}
        form = QFormLayout()
        form.setFieldGrowthPolicy(QFormLayout.FieldGrowthPolicy.AllNonFixedFieldsGrow)
        for field in fields:
            label = ElidedLabel("" if field.type == "flag" else field.label)
            label.setMaximumWidth(220)
            form.addRow(label, self._controls[field.key].widget)
        if about:
            self.body.addWidget(Label(about, "muted", wrap=True))
        self.body.addLayout(form)
        self.body.addStretch(1)
        self.add_save(self._submit, button)
        first = self._controls[fields[0].key].widget
        first.setFocus()
        if isinstance(first, QLineEdit | QAbstractSpinBox):
            first.selectAll()

    def _submit(self) -> None:
        answers = Answers({key: each.value() for key, each in self._controls.items()})
        self.save(self.windowTitle(), lambda play: self._gesture(play, answers))
