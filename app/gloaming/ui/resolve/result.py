"""The dice, what comes of them, and the marks that are about to land."""

from collections.abc import Callable

from PySide6.QtCore import QRectF, QSize, Qt, QTimer
from PySide6.QtGui import QMouseEvent, QPainter, QPaintEvent
from PySide6.QtWidgets import QBoxLayout, QComboBox, QFrame, QSizePolicy, QWidget

from gloaming.rules import describe, limits
from gloaming.rules.character import Character
from gloaming.rules.describe import Badge
from gloaming.rules.dice import Throw
from gloaming.rules.fields import Field
from gloaming.rules.track import Box
from gloaming.rules.wording import listing, plural
from gloaming.rules.world import CHRONICLE, Chronicle
from gloaming.ui import theme
from gloaming.ui.resolve.dice import ThrowRow, throw_name
from gloaming.ui.resolve.draft import Draft
from gloaming.ui.resolve.rows import Rows, show_if
from gloaming.ui.resolve.story import Story, nearest_first
from gloaming.ui.resolve.words import special_effects
from gloaming.ui.widgets import marks
from gloaming.ui.widgets.basics import Button, ElidedLabel, Label, column, row, tip
from gloaming.ui.widgets.controls import control

_ANY_HEIGHT = (1 << 24) - 1
"""Qt's own maximum."""
_FEW_THROWS = 4


class TrackRow(QWidget):
    """A character's name, new badges and wound boxes. A click picks them."""

    def __init__(self, draft: Draft, picked: Callable[[], None]) -> None:
        super().__init__()
        self._draft, self._picked = draft, picked
        self._who = self._name = ""
        self._room = 0
        self._badges: list[Badge] = []
        self._before: list[Box] = []
        self._after: list[Box] = []
        self.setSizePolicy(QSizePolicy.Policy.Preferred, QSizePolicy.Policy.Fixed)

    def show_change(self, before: Character, after: Character, now: int, room: int) -> None:
        """`room` is the width for the name."""
        rules, self._room = self._draft.world.ruleset, room
        self._who, self._name = after.id, after.name
        self._before, self._after = rules.track.boxes(before), rules.track.boxes(after)
        old = describe.badges(rules, before, self._draft.world.now)
        self._badges = [each for each in describe.badges(rules, after, now) if each not in old]
        was, will = rules.standing(before), rules.standing(after)
        told = [f"Now: {was}"] if will == was else [f"Now: {was}", f"Afterwards: {will}"]
        self.setAccessibleName(f"Track of {after.name}")
        self.setAccessibleDescription(". ".join([*told, *(each.text for each in self._badges)]))
        self.setToolTip(tip([after.name, *told, *(f"{each.text}. {each.tip}" for each in self._badges)]))
        self.updateGeometry()
        self.update()

    def _width(self) -> int:
        return self._room + self.fontMetrics().height() * 27 // 2

    def _places(self) -> tuple[list[QRectF], list[QRectF], int]:
        line = self.fontMetrics().height()
        width, left = self._width(), self._room
        boxes = marks.box_rects(len(self._after), QRectF(left, 1, width - left, line), line + 3)
        bottom = max([line + 4, *(each.bottom() for each in boxes)])
        badges = marks.badge_rects(self._badges, QRectF(left, bottom + 3, width - left, line))
        return boxes, badges, round(max([bottom, *(each.bottom() for each in badges)])) + 2

    def sizeHint(self) -> QSize:
        return QSize(self._width(), self._places()[2])

    def minimumSizeHint(self) -> QSize:
        return self.sizeHint()

    def mousePressEvent(self, event: QMouseEvent) -> None:
        self._draft.victim = self._who
        self._picked()

    def paintEvent(self, event: QPaintEvent) -> None:
        boxes, badges, _ = self._places()
        line = self.fontMetrics().height()
        with QPainter(self) as painter:
            painter.setPen(theme.color("text" if self._who == self._draft.victim else "muted"))
            name = self.fontMetrics().elidedText(self._name, Qt.TextElideMode.ElideMiddle, self._room - 8)
            place = QRectF(0, 1, self._room - 8, line + 3)
            painter.drawText(place, Qt.AlignmentFlag.AlignVCenter | Qt.AlignmentFlag.AlignRight, name)
            marks.paint_boxes(painter, boxes, self._after, self._before)
            marks.paint_badges(painter, badges, self._badges)


class _Editor(QWidget):
    """Sets a victim's damage by hand."""

    def __init__(self, draft: Draft, changed: Callable[[], None], picked: Callable[[], None]) -> None:
        super().__init__()
        self._draft, self._changed, self._picked, self._who = draft, changed, picked, ""
        rules = draft.world.ruleset
        self._victim = QComboBox()
        self._victim.setAccessibleName("Whose result to edit")
        self._victim.setMaximumWidth(self.fontMetrics().height() * 12)
        self._victim.setSizeAdjustPolicy(QComboBox.SizeAdjustPolicy.AdjustToContents)
        self._victim.activated.connect(self._pick)
        self.amount = control(Field("amount", "Damage by hand", "number", high=limits.DAMAGE), self._edited)
        self._wound = control(rules.wound_field(label="Wound type by hand"), self._edited)
        self._reset = Button("Use the dice", lambda: self._set(None))
        self._alone = ElidedLabel(role="muted")
        unit = Label(f"{rules.track.unit.capitalize()}:", "muted")
        parts = row(self._victim, unit, self.amount.widget, self._wound.widget, self._reset, self._alone)
        parts.setStretchFactor(self._alone, 1)
        self.setLayout(parts)

    def refresh(self) -> None:
        draft, landings = self._draft, self._draft.landings()
        self._who = draft.victim if draft.victim in landings else next(iter(landings))
        self._victim.clear()
        for who in landings:
            room = self._victim.maximumWidth() - self.fontMetrics().height() * 2.5
            name = self.fontMetrics().elidedText(draft.name(who), Qt.TextElideMode.ElideMiddle, int(room))
            self._victim.addItem(name, who)
        self._victim.setCurrentIndex(self._victim.findData(self._who))
        self.amount.show(landings[self._who].amount or 0)
        self._wound.show(landings[self._who].wound)
        self._reset.setEnabled(self._who in draft.action.edited)
        blows = sum(each.victim == self._who for each in draft.outcome.landings) if draft.outcome else 0
        self._alone.setText("The first blow alone, not what follows." if blows > 1 else "")

    def _pick(self) -> None:
        self._draft.victim = self._victim.currentData()
        self._picked()

    def _edited(self) -> None:
        amount = self.amount.value()
        self._set((amount if isinstance(amount, int) else 0, str(self._wound.value())))

    def _set(self, result: tuple[int, str] | None) -> None:
        self._draft.edit(self._who, result)
        self._changed()


class Result(QFrame):
    def __init__(self, draft: Draft, changed: Callable[[], None], picked: Callable[[], None]) -> None:
        super().__init__()
        self.setProperty("role", "well")
        self._draft, self._changed, self._picked = draft, changed, picked
        self._throws: list[Throw] = []
        self._people: list[tuple[Character, Character]] = []
        self._name_width, self._now, self._victim = 0, 0, draft.victim
        self._track_room = 0
        self._aside: QBoxLayout | None = None
        self.dice = Rows("throws", lambda: ThrowRow(draft, changed), self._fill_throw, 4)
        self._tracks = Rows("tracks", lambda: TrackRow(draft, picked), self._fill_track, 3)
        self._prompt = Label(role="muted", wrap=True)
        self._prompt.setAlignment(Qt.AlignmentFlag.AlignTop)
        policy = self._prompt.sizePolicy()
        policy.setHorizontalPolicy(QSizePolicy.Policy.Ignored)
        self._prompt.setSizePolicy(policy)
        self._words = column(self._prompt, spacing=0)
        self._story: Story | None = None
        self._editor: _Editor | None = None
        told = row(self._words, self._tracks, spacing=12)
        told.setStretch(0, 1)
        self._column = column(self.dice, told, margin=12)
        self._column.setStretch(1, 1)
        self.setLayout(self._column)

    def tell_in(self, aside: QBoxLayout | None) -> None:
        """With a table of victims the sentences go under it, and dice leave room for only one track."""
        if aside is not self._aside:
            self._aside = aside
            for widget in filter(None, (self._prompt, self._story)):
                (aside or self._words).addWidget(widget)
            self.setMinimumHeight(0)

    def refresh(self, *, editing: bool) -> None:
        draft, outcome, line = self._draft, self._draft.outcome, self.fontMetrics().height()
        self._throws = list(outcome.throws) if outcome else []
        if draft.takes_time:
            self._throws = [each for each in self._throws if draft.passes_time or not self._is_idle(each)]
            self._throws.sort(key=lambda each: (each.time > draft.world.now, draft.remoteness(each.roll.who)))
        elif draft.several and not draft.verb.actor:
            self._throws.sort(key=lambda each: bool(each.roll.who) and not draft.is_player(each.roll.who))
        self.dice.spreads = self._tracks.spreads = draft.passes_time or (draft.takes_time and draft.ready)
        names = {throw_name(draft, each, brief=True) for each in self._throws[:30]}
        widest = max(map(self.fontMetrics().horizontalAdvance, names), default=0) + 8
        self._name_width = min(widest, line * (17 if self._aside else 26 if draft.takes_time else 20))
        self.dice.most = 3 if draft.takes_time or (self._aside and draft.verb.actor) else 4
        if draft.passes_time and draft.seed is not None and len(self._throws) > _FEW_THROWS:
            # Once a long wait is rolled, it is the story that is read.
            self.dice.spreads, self.dice.most = False, 2
        self.dice.set_count(len(self._throws))
        show_if(self.dice, bool(self._throws))
        self._people = self._changes()
        if self._aside and self._throws:
            self._people = [each for each in self._people if each[0].id == draft.victim]
        self._tracks.most = 6 if self._aside else 3
        widest = max((self.fontMetrics().horizontalAdvance(each.name) for _, each in self._people[:30]), default=0)
        self._track_room = min(widest + 12, line * (17 if self._aside else 12))
        self._tracks.set_count(len(self._people))
        show_if(self._tracks, bool(self._people))
        events = outcome.events if outcome and draft.ready else ()
        if draft.takes_time:
            events = nearest_first(draft, events)
        if events and not self._story:
            self._story = Story(self)
            # It is measured before it is laid out, and at Qt's default width it would swell the dialog.
            self._story.resize(self._prompt.size())
            (self._aside or self._words).addWidget(self._story)
        if self._story:
            self._story.yields = self._aside is not None or draft.takes_time
            self._story.most_lines = 10 if draft.takes_time else 5
            self._story.show_events(events, draft.world.now)
            show_if(self._story, bool(events))
        self._share_height(len(events))
        typing = f", or type your table's {plural(draft.world.ruleset.die.hit)} beside the dice" if self._aside else ""
        waiting = f"Press Enter to roll{typing}. Nothing lands until you apply it."
        if effects := special_effects(draft):
            waiting = f"Special effects: {listing(effects)}. {waiting}"
        self._prompt.setText("Nothing would change." if draft.ready else waiting)
        show_if(self._prompt, not events)
        if editing and not self._editor:
            self._editor = _Editor(draft, self._changed, self._picked)
            self._column.addWidget(self._editor)
        if self._editor:
            if editing:
                self._editor.refresh()
            show_if(self._editor, editing)
        if draft.victim != self._victim:
            self._reveal(draft.victim)
        if draft.correcting and not self.window().isVisible():
            # Nothing can scroll until it has been laid out.
            QTimer.singleShot(0, self, lambda: self._reveal(draft.victim))
        show_if(self, outcome is not None and bool(not self._aside or self._throws or self._people or editing))
        if self.isVisible() and draft.ready and not editing and not draft.takes_time:
            # From one roll to the next it only grows, so that the rest of the dialog keeps still.
            self.setMinimumHeight(max(self.minimumHeight(), self.sizeHint().height()))

    def _is_idle(self, throw: Throw) -> bool:
        """A bystander's roll of no dice, while someone else is tended."""
        draft = self._draft
        empty = throw.roll.dice <= 0 and not draft.world.ruleset.die.is_chance(throw.roll)
        return empty and throw.roll.who not in (draft.action.by, *draft.action.targets)

    def _share_height(self, events: int) -> None:
        """Between the throws and what comes of them, by how much each has to show."""
        line, spreads = self.fontMetrics().height(), self.dice.spreads
        told = max(events * (line + 4), len(self._people) * line * 2, line)
        self.dice.setMaximumHeight(self.dice.full_height if spreads else _ANY_HEIGHT)
        self._column.setStretch(0, min(self.dice.full_height, line * 14) if spreads else 0)
        self._column.setStretch(1, min(told, line * 20))

    def begin_editing(self) -> None:
        if self._editor:
            self._editor.amount.widget.setFocus(Qt.FocusReason.TabFocusReason)

    def _changes(self) -> list[tuple[Character, Character]]:
        """Each victim, then anyone else whom the action leaves looking different."""
        draft, outcome, cast = self._draft, self._draft.outcome, self._draft.world.characters
        rules, self._now = draft.world.ruleset, draft.world.now
        victims = [each.victim for each in outcome.landings] if outcome and not draft.passes_time else []
        after = outcome.characters() if outcome and draft.ready else {}
        if outcome and draft.ready and isinstance(chronicle := outcome.changes.get(CHRONICLE), Chronicle):
            self._now = chronicle.now

        def look(character: Character) -> object:
            return (
                rules.standing(character),
                character.wounds,
                character.courses,
                character.conditions,
                character.dying_until,
            )

        changed = [who for who, each in after.items() if who in cast and look(cast[who]) != look(each)]
        if draft.takes_time:
            changed.sort(key=lambda who: rules.track.status(cast[who]) == rules.track.status(after[who]))
            changed.sort(key=draft.remoteness)
        return [(cast[who], after.get(who, cast[who])) for who in dict.fromkeys([*victims, *changed])]

    def _reveal(self, who: str) -> None:
        self._victim = who
        if self._story:
            self._story.reveal(who)
        for rows, ids in (
            (self.dice, [self._draft.aimed_at(each) or each.roll.who for each in self._throws]),
            (self._tracks, [each.id for each, _ in self._people]),
        ):
            if who in ids:
                rows.reveal(ids.index(who))

    def _fill_throw(self, widget: ThrowRow, index: int) -> None:
        widget.show_throw(self._throws[index], not (index or self._aside), self._name_width)

    def _fill_track(self, widget: TrackRow, index: int) -> None:
        widget.show_change(*self._people[index], self._now, self._track_room)
