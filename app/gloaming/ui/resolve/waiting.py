"""What passing time adds to the dialog: handy lengths, and who would be in danger."""

from collections import Counter
from collections.abc import Callable

from PySide6.QtWidgets import QWidget

from gloaming.rules.respite import NIGHT
from gloaming.rules.risks import Risk
from gloaming.rules.wording import DAY, HOUR, MINUTE, MONTH, WEEK
from gloaming.ui.resolve.draft import Draft
from gloaming.ui.resolve.rows import Rows, show_if
from gloaming.ui.widgets.basics import Button, ElidedLabel, Label, column, tip
from gloaming.ui.widgets.flow import Flow

_IN_A_TIP = 20


class Presets(QWidget):
    def __init__(self, draft: Draft, changed: Callable[[], None]) -> None:
        super().__init__()
        self._draft, self._changed = draft, changed
        self._field = next(each for each in draft.verb.fields if each.type == "duration")
        lengths = {"A round": draft.world.ruleset.round_seconds, "10 minutes": 10 * MINUTE, "An hour": HOUR}
        lengths |= {"A night": NIGHT, "A day": DAY, "A week": WEEK, "A month": MONTH}
        self._buttons = {seconds: self._button(label, seconds) for label, seconds in lengths.items()}
        flow = Flow()
        for button in self._buttons.values():
            flow.addWidget(button)
        self.setLayout(flow)

    def _button(self, label: str, seconds: int) -> Button:
        def choose() -> None:
            self._draft.set_value(self._field, seconds)
            self._changed()

        return Button(label, choose, checkable=True)

    def refresh(self) -> None:
        chosen = self._draft.values().get(self._field.key, self._field.default)
        for seconds, button in self._buttons.items():
            button.setChecked(seconds == chosen)


class Risks(QWidget):
    def __init__(self, draft: Draft) -> None:
        super().__init__()
        self._draft = draft
        self._lines: list[list[Risk]] = []
        self._heading, self._safe = Label(role="heading"), Label("Nobody is in danger in that time.", "muted")
        self._rows = Rows("risks", lambda: ElidedLabel(role="harm"), self._fill, 8 if draft.passes_time else 5)
        self.setLayout(column(self._heading, self._safe, self._rows, spacing=4))

    def refresh(self) -> None:
        risks = self._draft.risks
        self._heading.setText(f"At risk: {len(risks)}" if len(risks) > 1 else "At risk")
        cast = self._draft.world.characters
        extras = [each for each in risks if cast[each.who].role == "extra"]
        self._lines = [[each] for each in risks if cast[each.who].role != "extra"] + ([extras] if extras else [])
        self._rows.set_count(len(self._lines))
        show_if(self._rows, bool(risks))
        show_if(self._safe, not risks)
        draft = self._draft
        foreseen = draft.passes_time or (bool(risks) and not draft.ready)
        show_if(self, foreseen and draft.outcome is not None and draft.seed is None)

    def _fill(self, label: ElidedLabel, index: int) -> None:
        """Extras share a line, so that leftover foes do not drown out the party."""
        risks, name = self._lines[index], self._draft.name
        told = [f"{name(each.who)} {': '.join(filter(None, (each.words, each.why)))}." for each in risks[:_IN_A_TIP]]
        fates = Counter(each._replace(elsewhere="").words for each in risks)
        folded = f"Extras: {', '.join(f'{n} {fate}' for fate, n in fates.items())}."
        label.setText(folded if len(risks) > 1 else told[0])
        label.setToolTip(tip([*told, "…"] if len(risks) > _IN_A_TIP else told))
