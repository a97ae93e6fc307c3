"""Starting and ending a fight, and who acts when."""

from collections.abc import Callable, Mapping, Sequence

from PySide6.QtWidgets import QWidget

from gloaming.campaign.rewind import Recipe
from gloaming.rules import roster, turns, waiting
from gloaming.rules.action import Action
from gloaming.rules.dice import Dice
from gloaming.rules.initiative import Scores
from gloaming.rules.play import Play
from gloaming.rules.resolve import resolve
from gloaming.ui.table.initiative import InitiativeForm, initiative_due, players_roll_their_own
from gloaming.ui.table.spotlight import Spotlight
from gloaming.ui.widgets.basics import Button
from gloaming.ui.widgets.dialog import ListDialog


class TurnTaking:
    def __init__(self, spot: Spotlight, page: QWidget) -> None:
        self.desk, self.spot, self.page = spot.desk, spot, page

    def advance(self) -> None:
        if self.spot.running:
            self._next_turn()
        elif self.spot.combatants:
            self._ask_about_captives()
        else:
            self.desk.told.emit("Nobody is in this encounter yet. Drag characters in from the library.")

    def _ask_about_captives(self) -> None:
        def bring() -> None:
            dialog.reject()
            if self.desk.do(f"Add {self.spot.names(captives)}", lambda play: roster.add(play, captives)):
                self._start()

        play = Play(self.desk.world)
        if not (captives := roster.captives_elsewhere(play)):
            self._start()
            return
        holds = [f"{play[play[who].captor].name} holds {play[who].name}" for who in captives]
        about, then = "A captive is not in this encounter:", "One who is left behind is no longer held."
        dialog = ListDialog("Bring the captive?", self.page, about, holds, then, "Leave behind and start")
        dialog.buttons.insertWidget(dialog.buttons.count() - 1, Button("Bring along and start", bring))
        dialog.accepted.connect(self._start)
        dialog.open()

    def _start(self) -> None:
        finished = turns.opened(Play(self.desk.world)).finished
        due = [each.id for each in self.spot.combatants if each.score is None or finished]
        if not self._ask_players(1, dict.fromkeys(due), "Start the fight", turns.start):
            self.desk.do("Start the fight", turns.start, by_rules=True)

    def _next_turn(self) -> None:
        """At once, unless a player has dice to roll in it."""
        desk, action, dice = self.desk, Action("next_turn"), Dice()

        def with_scores(play: Play, scores: Scores) -> None:
            # The same dice, so that all else falls as it did when it was seen that no player rolls.
            play.dice = Dice(dice.seed)
            turns.next_turn(play, scores)

        if outcome := desk.guarded(lambda: resolve(desk.world, action, dice)):
            due = initiative_due(desk.world, outcome)
            if waiting.players_roll(desk.world, outcome):
                desk.resolve(action)
            elif not self._ask_players(turns.opened(Play(desk.world)).round + 1, due, outcome.label, with_scores):
                desk.commit(outcome, Recipe(action, dice.seed))

    def _standing(self, ids: Sequence[str]) -> list[str]:
        return [who for who in ids if not self.desk.rules.is_out(self.desk.world.characters[who])]

    def _ask_players(
        self, round: int, due: Mapping[str, int | None], step: str, gesture: Callable[[Play, Scores], None]
    ) -> bool:
        """Whether the step now waits on the form."""
        characters = self.desk.world.characters
        players = [who for who in self._standing(list(due)) if characters[who].role == "player"]
        if not players or not players_roll_their_own(self.desk):
            return False
        scores = {who: due[who] for who in players}
        title, blank = f"Initiative for round {round:,}", "Gloaming rolls for anyone left blank."
        if any(score is not None for score in scores.values()):
            blank = "These are the scores from before this round was undone."
        InitiativeForm(self.desk, self.page, title, scores, gesture, step=step, blank=blank).open()
        return True

    def end_fight(self) -> None:
        desk, label, recipe = self.desk, "End the fight", Recipe(turns.end_fight, Dice().seed)

        def end() -> None:
            if outcome := desk.guarded(lambda: recipe.play(desk.world, label)):
                desk.commit(outcome, recipe)

        if (preview := desk.guarded(lambda: recipe.play(desk.world, label))) is None:
            return
        if harms := waiting.harm_to_players(desk.world, preview):
            about, then = "Ending the fight finishes this round, in which:", "Cancel to treat them first."
            dialog = ListDialog("End the fight?", self.page, about, harms, then, label)
            dialog.accepted.connect(end)
            dialog.open()
        else:
            desk.commit(preview, recipe)

    def roll_initiative(self, ids: Sequence[str] | None = None) -> None:
        self.desk.do("Roll initiative", lambda play: turns.roll_initiative(play, ids), by_rules=True)

    def type_initiative(self, ids: Sequence[str] = ()) -> None:
        """For those named, or for all who still stand."""
        correction = len(ids) == 1
        ids = ids or self._standing([each.id for each in self.spot.combatants])

        if scores := {each.id: each.score for each in self.spot.combatants if each.id in ids}:
            blank = "" if self.spot.running else "Anyone left blank rolls when the fight starts."
            InitiativeForm(
                self.desk, self.page, "Set initiative", scores, turns.set_initiative, blank=blank, correction=correction
            ).open()
        else:
            self.desk.told.emit("Nobody is standing. Click a card's score to change it.")

    def reorder(self, ids: Sequence[str], before: str | None) -> None:
        order = [each.id for each in self.spot.combatants]
        others = [who for who in order if who not in ids]
        gap = others.index(before) if before else len(others)

        def move(play: Play) -> None:
            for who in ids:
                turns.reorder(play, who, before)

        if [*others[:gap], *ids, *others[gap:]] != order:
            self.desk.do(f"Reorder {self.spot.names(ids)}", move, by_rules=True)
            self.spot.select(filter(self.spot.combatant, ids))

    def shift(self, ids: Sequence[str], step: int) -> None:
        """One place earlier or later."""
        order = [each.id for each in self.spot.combatants]
        others = [who for who in order if who not in ids]
        moved = [who for who in order if who in ids]
        self.reorder(moved, next(iter(others[max(0, order.index(moved[0]) + step) :]), None))

    def delay(self, after: str = "") -> None:
        self.desk.do(f"Delay {self.spot.names([self.spot.turn])}", lambda play: turns.delay(play, after), by_rules=True)

    def act_now(self, who: str) -> None:
        self.desk.do(f"{self.spot.names([who])} acts now", lambda play: turns.give_turn(play, who), by_rules=True)
