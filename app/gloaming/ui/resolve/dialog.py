"""The resolution dialog: choose, see the odds, roll, and apply."""

from functools import partial

from PySide6.QtCore import QEvent, QSignalBlocker, QSize, Qt, Signal
from PySide6.QtGui import QKeyEvent
from PySide6.QtWidgets import QAbstractSpinBox, QApplication, QCheckBox, QWidget

from gloaming.rules import hazards
from gloaming.rules.action import Action
from gloaming.rules.wording import first_few
from gloaming.ui.catalogs.views import tab_stops
from gloaming.ui.desk import Desk
from gloaming.ui.resolve import habits, words
from gloaming.ui.resolve.alt_keys import Misses, is_digit
from gloaming.ui.resolve.draft import Draft
from gloaming.ui.resolve.footprint import ABOVE_RESULT, BESIDE_VICTIMS, Footprint
from gloaming.ui.resolve.options import Options
from gloaming.ui.resolve.people import DropButton
from gloaming.ui.resolve.result import Result
from gloaming.ui.resolve.rows import Fitted, show_if
from gloaming.ui.resolve.tallies import ModifierForm, Tallies
from gloaming.ui.resolve.victims import Victims
from gloaming.ui.resolve.waiting import Risks
from gloaming.ui.results import Resolved
from gloaming.ui.widgets.basics import Button, ElidedLabel, Label, column, frame, row, tip
from gloaming.ui.widgets.dialog import Dialog
from gloaming.ui.widgets.menu import ENTER

_NAMED = 4
"""The most whom a caution names: a usual party."""
_PROMISE = "Once you have chosen, what would happen appears here."


class ResolveDialog(Dialog):
    spared = Signal(object)
    """Itself, as it closes plain enough to `begin` its verb again. Making its widgets is most of opening it."""

    def __init__(
        self, desk: Desk, action: Action, parent: QWidget | None = None, earlier: Resolved | None = None
    ) -> None:
        super().__init__("", parent, scroll=False)
        self._desk, self._draft = desk, (draft := Draft(desk.world, habits.as_usual(desk, action), earlier))
        self.verb_key = action.do
        self._settled = False
        self._misses = Misses(self, self.problem)
        self._form: ModifierForm | None = None
        self._victims: Victims | None = None
        self._choices = column(spacing=12)
        self._choices.setContentsMargins(0, 0, 4, 0)
        self._upper = upper = Fitted(frame("", self._choices))
        upper.setMinimumHeight(self.fontMetrics().height() * 3)
        self._main = main = column(upper, spacing=ABOVE_RESULT)
        self._across = row(main, spacing=BESIDE_VICTIMS)
        self._across.setStretch(0, 1)
        self.body.addLayout(self._across)
        # The frames are nested while empty, since Qt restyles all that is in a widget whenever it moves.
        self._options = Options(draft, self._changed, self._someone_chosen)
        self._tallies, self._result = Tallies(draft, self._changed), Result(draft, self._dice_changed, self._draw)
        self._footprint = Footprint(self, upper, self._result, lambda: self._crowd)
        self._risks = [Risks(draft)] if draft.passes_time or draft.verb.group == "care" else []
        for part in (self._options, *self._risks):
            self._choices.addWidget(part)
        self._choices.addWidget(self._tallies)
        self._choices.addStretch()
        # The result stays out of the scrolling part, so that what Apply would do is always in sight.
        main.addWidget(self._result)
        self._promise = ElidedLabel(role="muted")
        self._awaited = frame("well", row(None, self._promise, None))
        main.addWidget(self._awaited, 1)
        self._add_buttons()
        # A scroll area keeps its body's new size to itself, until its bar has something to scroll.
        upper.verticalScrollBar().rangeChanged.connect(self._crowded)
        upper.verticalScrollBar().valueChanged.connect(lambda: self._tallies.update())
        desk.changed.connect(self._world_changed)
        self._draw()
        self._first_stop().setFocus(Qt.FocusReason.TabFocusReason)

    def _add_buttons(self) -> None:
        self._secret = secret = QCheckBox("&Secret roll")
        secret.setAccessibleName("Secret roll")
        secret.setToolTip(tip("Keep it off the players' screen and out of their copy of the log (Alt+S)."))
        secret.setChecked(self._draft.chosen.secret)
        secret.toggled.connect(self._set_secret)
        self._modifier = Button("+ Modifier", checkable=True)
        self._modifier.toggled.connect(self._toggle_modifier)
        for widget in (secret, self._modifier, self._options.more):
            self.header.addWidget(widget)
        self._edit = Button("Edit result", self._toggle_editor, checkable=True)
        self._again = Button("Roll again", self._roll)
        self._reuse = Button("Use the undone dice", self._reuse_dice)
        self._go = Button("Roll", self._advance, key="Enter", role="primary")
        self._chances = ElidedLabel(role="strong")
        self._chances.setAccessibleName("Chances in brief")
        self._singly = QCheckBox("Change lines for this one only")
        self._singly.setAccessibleName(self._singly.text())
        self._singly.setToolTip(
            tip("Otherwise a modifier, or a line that you switch, goes for every target and attacker.")
        )
        self._singly.clicked.connect(self._set_singly)
        self._caution = Label(role="accent", wrap=True)
        for at, part in enumerate((self._edit, self._singly, self._caution, self._chances)):
            self.buttons.insertWidget(at, part)
        self.buttons.setStretchFactor(self._caution, 5)
        self.buttons.addWidget(self._again)
        self.buttons.addWidget(self._reuse)
        self.buttons.addWidget(self._go)

    def _crowded(self) -> None:
        if self.isVisible():
            self._footprint.grow()
        self._tallies.update()
        self._show_chances()

    def _show_chances(self) -> None:
        """Totals and odds that can be scrolled out of sight are repeated at the foot, unless a caution is there."""
        self._chances.setText(self._tallies.chances)
        scrolls = self._upper.verticalScrollBar().maximum()
        show_if(self._chances, bool(self._tallies.chances and scrolls and not self._caution.text()))

    def _changed(self) -> None:
        self._draft.work_out()
        self._draw()

    def _dice_changed(self) -> None:
        victim = self._draft.victim
        self._draft.throw_dice()
        (self._draw_result if victim == self._draft.victim else self._draw)()

    def _someone_chosen(self) -> None:
        self._changed()
        self._first_stop().setFocus(Qt.FocusReason.TabFocusReason)

    def _world_changed(self) -> None:
        """What is shown, and so what is applied, always comes from the world as it is now."""
        if not self._settled:
            self._draft.forget_the_gone()
            self._changed()

    def _set_secret(self, secret: bool) -> None:
        self._draft.set_secret(secret)
        self._changed()

    def _set_singly(self, singly: bool) -> None:
        self._draft.singly = singly

    def _roll(self) -> None:
        self._draft.roll()
        self._dice_changed()
        self._go.setFocus()

    @property
    def _undone(self) -> Resolved | None:
        """How this same action was resolved, if that has just been undone."""
        result, action = self._desk.results.undone, self._draft.action
        same = result and (result.resolved.chosen.do, result.resolved.chosen.by) == (action.do, action.by)
        return result.resolved if result and same and not self._draft.correcting else None

    def _reuse_dice(self) -> None:
        if earlier := self._undone:
            self._draft.seed, self._draft.typed = earlier.seed, dict(earlier.typed)
            self._go.setFocus()
            self._dice_changed()

    def _advance(self) -> None:
        outcome = self._draft.outcome
        if outcome and not self._draft.ready:
            self._roll()
        elif outcome and not self._settled:
            self._settled, sequel = True, hazards.sequel(self._desk.world, self._draft.action, outcome)
            self._settled = self._desk.commit(outcome, self._draft.recipe, self._draft.resolved)
            if self._settled:
                habits.remember(self._desk, self._draft.chosen)
                self.accept()
                if sequel:
                    self._desk.resolve(sequel)

    def done(self, result: int) -> None:
        self._settled = True
        if not (self._form or self._victims or self._edit.isChecked()):
            self.spared.emit(self)
        super().done(result)

    def begin(self, action: Action, earlier: Resolved | None = None) -> None:
        self._draft.begin(habits.as_usual(self._desk, action), earlier)
        self._settled = False
        self._options.tuck_away()
        with QSignalBlocker(self._secret):
            self._secret.setChecked(action.secret)
        self._upper.verticalScrollBar().setValue(0)
        self._result.dice.reveal(0)
        self._result.setMinimumHeight(0)
        self._go.set_label("Roll")
        self._draw()
        # Hidden widgets do not tell their layouts of a new size.
        children: list[QWidget] = list(self.findChildren(QWidget))
        for each in reversed(children):
            if layout := each.layout():
                layout.activate()
            elif each is self._upper:
                # Nor would the scroll area fit its body again, and the choices would be squeezed into the old height.
                QApplication.sendEvent(each, QEvent(QEvent.Type.LayoutRequest))
        # A box selects its number only as the focus arrives.
        self.setFocus()
        self._first_stop().setFocus(Qt.FocusReason.TabFocusReason)

    def _toggle_modifier(self, on: bool) -> None:
        if self._form is None:
            self._form = ModifierForm(self._draft, self._modifier_added)
            self._choices.insertWidget(1, self._form)
        self._draw()
        if on:
            self._form.begin()

    def _modifier_added(self) -> None:
        self._draft.work_out()
        self._go.setFocus()
        self._modifier.setChecked(False)

    def _toggle_editor(self) -> None:
        self._draw()
        if self._edit.isChecked():
            self._result.begin_editing()

    def _draw(self) -> None:
        if self._options.is_listing and self._wants_crowd != bool(self._crowd):
            # The table would push the button from under its open list, so it waits until that closes.
            self._options.show_people()
            self.problem.setText(self._draft.problem)
            return
        self.set_title(("Correct: " if self._draft.correcting else "") + words.title(self._draft))
        self._options.refresh()
        self._draw_victims()
        self._draw_result()

    def _draw_result(self) -> None:
        draft, crowd = self._draft, self._crowd
        # A bystander's column must not push the odds down out of sight.
        self._tallies.refresh(narrow=crowd is not None and not draft.bystanders)
        # The odds hold the spare height. Without any, or with a long story to tell, the result does.
        to_odds = draft.outcome is None or (bool(draft.odds()) and not (draft.takes_time and draft.ready))
        to_odds = to_odds or (crowd is not None and not (draft.outcome and draft.outcome.throws))
        self._choices.setStretchFactor(self._tallies, int(bool(draft.odds())))
        self._choices.setStretch(self._choices.count() - 1, int(not draft.odds()))
        awaiting = draft.outcome is None and crowd is None and draft.rehearsal is None
        self._promise.setText(_PROMISE if self._options.first_candidate else draft.problem)
        show_if(self._awaited, awaiting)
        self._main.setStretch(0, int(to_odds and not awaiting))
        self._main.setStretch(1, int(not to_odds))
        for risks in self._risks:
            risks.refresh()
        if crowd:
            crowd.table.show_results()
            show_if(crowd.well, draft.outcome is not None)
        self._result.tell_in(crowd.words if crowd else None)
        show_if(self._modifier, not self._tallies.is_empty)
        if self._form:
            self._form.refresh()
            show_if(self._form, self._modifier.isChecked() and not self._tallies.is_empty)
        editable = bool(draft.landings()) and not draft.passes_time
        show_if(self._edit, editable)
        self._result.refresh(editing=editable and self._edit.isChecked())
        self._misses.forget()
        self.problem.setText(draft.problem)
        self._singly.setChecked(draft.singly)
        show_if(self._singly, draft.shares_lines and not draft.passes_time and not self._tallies.is_empty)
        self._caution.setText(words.caution(draft, partial(first_few, most=_NAMED)))
        self._caution.setToolTip(tip(self._caution.text() and words.caution(draft)))
        show_if(self._caution, bool(self._caution.text()))
        self._show_chances()
        show_if(self._again, draft.ready and draft.has_random_throws)
        show_if(self._reuse, bool(draft.outcome and not draft.ready and self._undone))
        if draft.outcome or draft.seed is not None:
            self._go.set_label("Apply" if draft.ready or not draft.outcome else "Roll")
        if draft.outcome is None and self.focusWidget() is self._go:
            # Qt would hand the focus to another button, and Enter would then press that.
            self.setFocus()
        self._go.setEnabled(draft.outcome is not None)
        # Measured only once the layouts have caught up, or it would grow to fit the old and the new together.
        self.outline.update()

    @property
    def _crowd(self) -> Victims | None:
        return self._victims if self._victims and not self._victims.isHidden() else None

    @property
    def _wants_crowd(self) -> bool:
        draft = self._draft
        wanted = draft.several and (any(each.field.per_target for each in draft.offers) or bool(draft.tallies()))
        return wanted and not draft.passes_time

    def _draw_victims(self) -> None:
        draft, wanted = self._draft, self._wants_crowd
        if wanted and self._victims is None:
            self._victims = Victims(draft, self._changed, self._draw)
            self._across.insertWidget(0, self._victims)
        if self._victims:
            if wanted:
                self._victims.refresh()
            show_if(self._victims, wanted)

    def _first_stop(self) -> QWidget:
        """Whatever is likeliest to be typed or picked next."""
        if candidate := self._options.first_candidate:
            return candidate
        draft, chosen = self._draft, self._draft.chosen.values
        if draft.verb.group != "attack" and not draft.chosen.each:
            for each in self._options.head.shown:
                rare = draft.verb.group == "hazard" and each.field.type == "choice" and not each.field.main
                if not rare and each.field.key not in chosen and not draft.leaves_digits_to_dice(each.field):
                    return each.widget.findChild(QAbstractSpinBox) or each.widget
        return self._go if self._go.isEnabled() else self

    def sizeHint(self) -> QSize:
        return self._footprint.wanted(self._draft, self._options.head.unwrapped_width())

    def setVisible(self, visible: bool) -> None:
        if visible and not self.isVisible():
            self.ensurePolished()
            self._footprint.place()
        super().setVisible(visible)

    def event(self, event: QEvent) -> bool:
        handled = super().event(event)
        if event.type() == QEvent.Type.LayoutRequest and self.isVisible():
            self._footprint.grow()
        return handled

    def focusNextPrevChild(self, forward: bool) -> bool:
        """Controls are made as they are needed, so Qt's own order would be that of their making."""
        stops, focus = list(tab_stops(self.layout())), self.focusWidget()
        at = stops.index(focus) + (1 if forward else -1) if focus in stops else 0
        reason = Qt.FocusReason.TabFocusReason if forward else Qt.FocusReason.BacktabFocusReason
        stops[at % len(stops)].setFocus(reason)
        return True

    def keyPressEvent(self, event: QKeyEvent) -> None:
        focus = self.focusWidget()
        if self._misses.catches(event):
            return
        if event.key() in ENTER:
            # A held key must not apply a result that nobody has seen.
            if event.isAutoRepeat():
                return
            # Chips and lists are part of the form, and leave Enter to it.
            in_form = isinstance(focus, Button) and focus.isCheckable() and self._upper.isAncestorOf(focus)
            if isinstance(focus, Button) and not (in_form or isinstance(focus, DropButton)):
                focus.click()
            else:
                self._go.click()
        elif is_digit(event) and not isinstance(focus, QAbstractSpinBox):
            boxes = (each.hits for each in self._result.dice.shown if each.hits.isEnabled())
            # A slip is likeliest in what was typed. With nothing to correct, the first empty box is next.
            box = min(boxes, key=lambda each: bool(each.text()) != self._draft.correcting, default=None)
            if box and box is not focus:
                box.setFocus()
                box.selectAll()
                QApplication.sendEvent(box, QKeyEvent(event.type(), event.key(), event.modifiers(), event.text()))
        else:
            super().keyPressEvent(event)
