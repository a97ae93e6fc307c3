"""What passing time adds to the dialog: handy lengths, and who would be in danger."""

import time
from collections import Counter
from collections.abc import Callable

from PySide6.QtCore import QTimer
from PySide6.QtWidgets import QWidget

from gloaming.rules.respite import NIGHT
from gloaming.rules.risks import TRIAL_WAITS, Likelihood, Risk
from gloaming.rules.values import Refused
from gloaming.rules.wording import DAY, HOUR, MINUTE, MONTH, WEEK
from gloaming.ui.resolve.draft import Draft
from gloaming.ui.resolve.rows import Rows, show_if
from gloaming.ui.widgets.basics import Button, ElidedLabel, Label, column, tip
from gloaming.ui.widgets.flow import Flow

_CROWD = 3
_IN_A_TIP = 20
_SLICE, _SLOWEST = 0.005, 0.02
"""In seconds: the trial waits between two events, and the longest that one may take."""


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
        self._likelihood = Likelihood(draft.world, draft.action, [])
        self._timer = QTimer(self)
        self._timer.timeout.connect(self._try_waits)
        self.setLayout(column(self._heading, self._safe, self._rows, spacing=4))

    def refresh(self) -> None:
        risks = self._draft.risks
        self._heading.setText(f"At risk: {len(risks)}" if len(risks) > 1 else "At risk")
        cast = self._draft.world.characters
        # The party may mean to keep a prisoner alive, so they have a line to themselves.
        crowd = {
            each.who for each in risks if cast[each.who].role == "extra" and not cast[each.who].condition("Surrendered")
        }
        crowd = crowd if len(crowd) >= _CROWD else set()
        extras = [each for each in risks if each.who in crowd]
        self._lines = [[each] for each in risks if each.who not in crowd] + ([extras] if extras else [])
        self._likelihood = Likelihood(self._draft.world, self._draft.action, risks)
        self._timer.start() if any(
            len(each) == 1 and not each[0].certain for each in self._lines
        ) else self._timer.stop()
        self._rows.set_count(len(self._lines))
        show_if(self._rows, bool(risks))
        show_if(self._safe, not risks)
        draft = self._draft
        foreseen = draft.passes_time or (bool(risks) and not draft.ready)
        show_if(self, foreseen and draft.outcome is not None and draft.seed is None)

    def _try_waits(self) -> None:
        began = time.monotonic()
        try:
            while self.isVisible() and self._likelihood.runs < TRIAL_WAITS:
                self._likelihood.play()
                spent = time.monotonic() - began
                if self._likelihood.runs == 1 and spent > _SLOWEST:
                    break
                if spent > _SLICE:
                    return
        except Refused:
            # Other dice can make a wait too eventful to play. It then goes without its chances.
            pass
        self._timer.stop()
        self._rows.set_count(len(self._lines))

    def _fate(self, risk: Risk) -> str:
        chance = self._likelihood.tell(risk)
        return ": ".join(filter(None, (f"{risk.words} ({chance})" if chance else risk.words, risk.why)))

    def _fill(self, label: ElidedLabel, index: int) -> None:
        """Extras share a line, so that leftover foes do not drown out the party."""
        risks, name = self._lines[index], self._draft.name
        told = [f"{name(each.who)} {self._fate(each)}." for each in risks[:_IN_A_TIP]]
        fates = Counter(each._replace(elsewhere="").words for each in risks)
        folded = f"Extras: {', '.join(f'{n} {fate}' for fate, n in fates.items())}."
        label.setText(folded if len(risks) > 1 else told[0])
        label.setToolTip(tip([*told, "…"] if len(risks) > _IN_A_TIP else told))
