"""The head of the dialog: who, with what, and the options, of which the rarer ones are tucked away."""

from collections.abc import Callable, Sequence
from itertools import islice

from PySide6.QtWidgets import QComboBox, QWidget

from gloaming.rules.fields import Field
from gloaming.rules.medics import best_medic
from gloaming.rules.play import Play
from gloaming.rules.prepare import Offer, on_hand, patients
from gloaming.rules.trials import MODIFIER, SPECIALTY
from gloaming.ui.resolve import words
from gloaming.ui.resolve.draft import Draft
from gloaming.ui.resolve.inputs import Caption, Input, captioned
from gloaming.ui.resolve.people import Ids, PeopleButton, enemies_first
from gloaming.ui.resolve.rows import Pool, show_if
from gloaming.ui.resolve.waiting import Presets
from gloaming.ui.widgets.basics import Button, Label, column
from gloaming.ui.widgets.controls import ChoiceBox
from gloaming.ui.widgets.flow import Flow

_CHIPS = 5
"""How many flags are on show before More options."""
_SHORTLIST, _PATIENTS = 16, 8


class Shelf(QWidget):
    """Inputs that wrap like words, between widgets that are always there."""

    def __init__(
        self,
        draft: Draft,
        changed: Callable[[], None],
        first: Sequence[QWidget] = (),
        last: Sequence[QWidget] = (),
        spacing: int = 6,
    ) -> None:
        super().__init__()
        self._draft, self._changed, self._first, self._last = draft, changed, first, last
        self._flow, self._spacing = Flow(spacing), spacing
        self.setLayout(self._flow)
        self._made: dict[str, Input] = {}
        self.shown: list[Input] = []
        self._arrange()

    def show_offers(self, offers: Sequence[Offer], who: str = "") -> None:
        before, self.shown = self.shown, [self._input(offer.field) for offer in offers]
        if self.shown != before:
            self._arrange()
        for widget, offer in zip(self.shown, offers, strict=True):
            widget.show_offer(offer, who)
        if self.shown != before:
            for widget in self._made.values():
                show_if(widget, widget in self.shown)
        show_if(self, bool(offers) or any(not each.isHidden() for each in (*self._first, *self._last)))

    def unwrapped_width(self) -> int:
        widths = [each.sizeHint().width() for each in (*self._first, *self.shown, *self._last) if not each.isHidden()]
        return sum(widths) + self._spacing * (len(widths) - 1)

    def append(self, widget: QWidget) -> None:
        self._last = (*self._last, widget)
        self._flow.addWidget(widget)

    def _input(self, field: Field) -> Input:
        if field.key not in self._made:
            self._made[field.key] = Input(self._draft, field, self._changed)
        return self._made[field.key]

    def _arrange(self) -> None:
        while self._flow.count():
            self._flow.takeAt(0)
        for widget in (*self._first, *self.shown, *self._last):
            self._flow.addWidget(widget)


class Options(QWidget):
    """`picked` is called in place of `changed` when a character has been chosen."""

    def __init__(self, draft: Draft, changed: Callable[[], None], picked: Callable[[], None]) -> None:
        super().__init__()
        self._draft, self._picked = draft, picked
        self._untucked: set[str] = set()
        """Once set, an option stays in sight, so that it does not vanish under the pointer when it is unset."""
        verb, world = draft.verb, draft.world
        self._few = len([each for each in verb.fields if each.type != "flag" and not each.main]) < 2
        """A lone rarer field joins the top row, instead of taking one of its own."""
        people: list[QWidget] = []
        last: list[QWidget] = []
        self._actor = self._targets = None
        if verb.actor:
            self._actor = PeopleButton(world, "Who acts", self._set_actor, several=False)
            people.append(self._lettered("Who acts", self._actor))
        if verb.targets != "none":
            label = "Who rests" if draft.passes_time else "Target"
            empty = "Everyone" if draft.passes_time else "" if verb.targets in ("one", "many") else "Nobody"
            several = verb.targets in ("many", "any")
            self._targets = PeopleButton(world, label, self._set_targets, several=several, empty=empty)
            self._targets.hostile = verb.group == "attack"
            self._target_holder = self._lettered(label, self._targets)
            (last if draft.passes_time else people).append(self._target_holder)
        self._attacker: QComboBox | None = None
        self.more = Button("More options", self.refresh, checkable=True)
        self.head = Shelf(draft, changed, first=people, last=last, spacing=12)
        self._chips = Shelf(draft, changed)
        self._rare = Shelf(draft, changed, spacing=12)
        self._question, self._shortlist, flow = Label(role="muted"), QWidget(), Flow()
        self._candidates = Pool(self._candidate, flow.addWidget)
        self._shortlist.setLayout(column(self._question, flow, spacing=6))
        self._listed: list[str] = []
        between: list[QWidget] = [Label(verb.hint, "muted", wrap=True)] if verb.hint and not draft.passes_time else []
        self._presets = Presets(draft, changed) if draft.passes_time else None
        between += [self._presets] if self._presets else []
        self._notes = Label(role="accent", wrap=True)
        self.setLayout(column(self.head, *between, self._chips, self._notes, self._rare, self._shortlist, spacing=10))

    def _lettered(self, label: str, button: PeopleButton) -> QWidget:
        holder = captioned(caption := Caption(label), button)
        caption.lead_to(button, label)
        return holder

    @property
    def is_listing(self) -> bool:
        return self._targets is not None and self._targets.is_listing

    @property
    def first_candidate(self) -> QWidget | None:
        return next(iter(self._candidates.shown), None)

    def tuck_away(self) -> None:
        self._untucked.clear()
        self.more.setChecked(False)

    def show_people(self) -> None:
        draft, action = self._draft, self._draft.action
        if self._actor:
            self._actor.show_ids((action.by,))
        if self._targets:
            self._targets.show_ids(action.targets, action.by if draft.verb.group == "attack" else "")
            show_if(self._target_holder, not draft.passes_time or action.flag("rest"))

    def refresh(self) -> None:
        draft = self._draft
        self.show_people()
        if self._presets:
            self._presets.refresh()
        values = draft.values()
        self._untucked |= {each.field.key for each in draft.offers if is_set(each.field, values.get(each.field.key))}
        flags = [each for each in draft.offers if each.field.type == "flag"]
        others = [each for each in draft.offers if each.field.type != "flag"]
        first = sorted(
            (each for each in flags if each.field.label != SPECIALTY.label or each.field.main),
            key=lambda each: not each.field.spends,
        )
        # With several targets, each one's own switches are beside the table.
        common = {each.field.key for each in first[:_CHIPS] if not (each.field.per_target and draft.several)}
        common |= {each.field.key for each in draft.offers if each.field.main or each.field.required}
        rarer = {each.field.key for each in others} - common - {MODIFIER.key}
        if self._few or (draft.verb.group == "hazard" and len(rarer) == 1):
            common |= rarer
        tucked = {each.field.key for each in draft.offers} - common - self._untucked
        # A button is no saving over one option, unless + Modifier already does that option's job.
        if len(tucked) < 2 and tucked.isdisjoint((MODIFIER.key, SPECIALTY.key)):
            tucked = set()
        show_if(self.more, bool(tucked))
        hidden = set() if self.more.isChecked() else tucked
        self._show_attackers()
        self.head.show_offers([each for each in others if each.field.key in common])
        for shown in self.head.shown:
            if shown.caption:
                shown.caption.lead_to(shown.widget, shown.field.label)
        self._chips.show_offers([each for each in flags if each.field.key not in hidden])
        self._rare.show_offers([each for each in others if each.field.key not in common | hidden])
        self._notes.setText(notes := words.notes(draft))
        show_if(self._notes, bool(notes))
        self._offer_candidates()

    def _show_attackers(self) -> None:
        draft, together = self._draft, len(self._draft.attackers) > 1
        if together and not self._attacker:
            self._attacker = ChoiceBox()
            self._attacker.setAccessibleName("Odds for")
            self._attacker.setMaximumWidth(self.fontMetrics().height() * 12)
            self._attacker.setSizeAdjustPolicy(QComboBox.SizeAdjustPolicy.AdjustToContents)
            self._attacker.activated.connect(self._set_attacker)
            self._rare.append(captioned(Label("Odds for", "heading"), self._attacker))
        if self._attacker:
            self._attacker.clear()
            self._attacker.addItems([draft.name(who) for who in draft.attackers])
            self._attacker.setCurrentIndex(draft.attackers.index(draft.attacker))
            (self._attacker.parentWidget() or self._attacker).setVisible(together)

    def _set_attacker(self, index: int) -> None:
        self._draft.attacker = self._draft.attackers[index]
        self._picked()

    def _offer_candidates(self) -> None:
        """While someone is missing, the likeliest are one click away."""
        draft, action = self._draft, self._draft.action
        no_actor = draft.verb.actor and not action.by
        self._listed, question = [], "Who acts?" if no_actor else "Who is the target?"
        if no_actor or draft.wants_target:
            self._listed = [each.key for each in on_hand(draft.world)[: _SHORTLIST * 4] if each.key != action.by]
            if draft.verb.group == "attack":
                self._listed.sort(key=enemies_first(draft.world, action.by))
            if no_actor:
                if draft.verb.group == "care" and (medic := best_medic(Play(draft.world))):
                    self._listed = list(dict.fromkeys([medic.id, *self._listed]))
                self._listed.sort(key=lambda who: not draft.is_standing(who))
            elif draft.verb.group == "care":
                needy = list(islice(patients(draft.world, action), _PATIENTS))
                self._listed = needy or self._listed
                question = question if needy else f"This would help nobody on hand now. {question}"
            self._listed = [who for who in self._listed if not draft.world.characters[who].dead][:_SHORTLIST]
        self._question.setText(question)
        for button, who in zip(self._candidates.take(len(self._listed)), self._listed, strict=True):
            ailing = draft.verb.group == "care" and not no_actor
            button.key = words.ailment(draft, who) if ailing else ""
            button.set_label(draft.name(who))
            button.updateGeometry()
        show_if(self._shortlist, bool(self._listed))

    def _candidate(self) -> Button:
        def choose() -> None:
            who = self._listed[self._candidates.shown.index(button)]
            (self._set_actor if self._draft.verb.actor and not self._draft.action.by else self._set_targets)((who,))

        button = Button("", choose)
        button.setMaximumWidth(self.fontMetrics().height() * 14)
        return button

    def _set_actor(self, ids: Ids) -> None:
        self._draft.set_actor(ids[0])
        self._picked()

    def _set_targets(self, ids: Ids) -> None:
        self._draft.set_targets(ids)
        self._picked()


def is_set(field: Field, value: object) -> bool:
    return value is not None and (value or None) != (field.default or None)
