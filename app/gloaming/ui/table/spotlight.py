"""Who acts, with what, and on whom: the choices that the list, the board and the action bar share."""

from collections.abc import Iterable, Sequence

from PySide6.QtCore import QObject, Signal

from gloaming.rules import attacks, conditions, distances, odds, prepare, reaching
from gloaming.rules.action import Action
from gloaming.rules.encounter import Combatant
from gloaming.rules.items import WEAPONS, Item
from gloaming.rules.play import Play
from gloaming.rules.ruleset import Band
from gloaming.rules.values import Refused, Values
from gloaming.rules.wording import listing, percent
from gloaming.ui.desk import Desk
from gloaming.ui.table.cards import HOLDS


class Spotlight(QObject):
    """None of this is saved, and all of it lapses when the turn moves on."""

    changed = Signal()
    pointed_changed = Signal()

    def __init__(self, desk: Desk, parent: QObject) -> None:
        super().__init__(parent)
        self.desk = desk
        self.selected: tuple[str, ...] = ()
        self.pointed = ""
        """Who the mouse is over."""
        self._aiming = False
        self._stand_in = ""
        self._chosen: dict[str, str] = {}
        self._moment: object = None
        self._sights: dict[str, str] = {}
        self._attacks: dict[str, Action] = {}
        self._instead: dict[tuple[str, str], str] = {}

    @property
    def combatants(self) -> tuple[Combatant, ...]:
        encounter = self.desk.world.encounter
        return encounter.combatants if encounter else ()

    def combatant(self, who: str) -> Combatant | None:
        encounter = self.desk.world.encounter
        return encounter.combatant(who) if encounter else None

    @property
    def running(self) -> bool:
        encounter = self.desk.world.encounter
        return bool(encounter and encounter.running)

    @property
    def turn(self) -> str:
        encounter = self.desk.world.encounter
        return encounter.turn if encounter else ""

    @property
    def actor(self) -> str:
        """Whose turn it is, unless another has been let in. Outside a fight, whoever is selected."""
        return self._stand_in or self.turn or next(iter(self.selected), "")

    @property
    def subjects(self) -> tuple[str, ...]:
        """Who a command bears on."""
        return self.selected or ((self.actor,) if self.actor else ())

    def around(self, who: str) -> tuple[str, ...]:
        """A gesture on one of the selection is a gesture on all of it."""
        return self.selected if who in self.selected else (who,)

    def follow(self) -> None:
        """Come into line with the campaign."""
        encounter = self.desk.world.encounter
        moment = (
            (encounter.id, encounter.round, encounter.turn, encounter.point and encounter.point[0])
            if encounter
            else None
        )
        if moment != self._moment:
            self._moment, self.selected, self._stand_in, self._chosen = moment, (), "", {}
        self.selected = tuple(filter(self.combatant, self.selected))
        self._stand_in, self.pointed = (who if self.combatant(who) else "" for who in (self._stand_in, self.pointed))
        self._announce()

    def select(self, ids: Iterable[str]) -> None:
        ids = tuple(dict.fromkeys(ids))
        if ids != self.selected:
            self.selected = ids
            self._announce()

    @property
    def aimed(self) -> str:
        """Who the mouse is over, if that asks how a shot at them would go."""
        return self.pointed if self._aiming or self.opposes(self.pointed) else ""

    def point_at(self, who: str, *, aiming: bool = True) -> None:
        if (who, aiming) != (self.pointed, self._aiming):
            self.pointed, self._aiming = who, aiming
            self.pointed_changed.emit()

    def let_act(self, who: str) -> None:
        self._stand_in = "" if who == self.turn else who
        self._announce()

    def let_go(self) -> None:
        self.selected, self._stand_in = (), ""
        self._announce()

    def choose_weapon(self, index: int) -> None:
        if index < len(self.weapons):
            self._chosen[self.actor] = self.weapons[index]
            self._announce()

    def _announce(self) -> None:
        self._sights.clear()
        self._attacks.clear()
        self._instead.clear()
        self.changed.emit()

    @property
    def weapons(self) -> list[str]:
        """The names of what the actor can attack with, in the order of the number keys."""
        if not self.actor:
            return []
        held = (item.name for item in self.desk.world.characters[self.actor].weapons if not item.dropped)
        return list(dict.fromkeys([*held, attacks.UNARMED]))

    def _prepared(self, target: str) -> Action:
        """The attack as the dialog would open it."""
        if target not in self._attacks:
            world, chosen = self.desk.world, self.attack([target] if target else [])
            self._attacks[target] = prepare.suggested(world, prepare.recall(world, chosen))
        return self._attacks[target]

    def weapon(self, target: str = "") -> Item | None:
        if not self.actor:
            return None
        name = self._prepared(target).text("weapon")
        try:
            return Play(self.desk.world).find(name, WEAPONS, self.actor)
        except Refused:
            return None

    def bands(self, target: str = "") -> list[Band]:
        weapon = self.weapon(target)
        return self.desk.rules.range_bands(self.desk.world.characters[self.actor], weapon) if weapon else []

    def opposes(self, who: str) -> bool:
        actor, other = self.combatant(self.actor), self.combatant(who)
        return bool(actor and other and actor.side != other.side)

    def enemies(self) -> list[str]:
        """Those of the other sides who are still standing."""
        characters, actor = self.desk.world.characters, self.combatant(self.actor)
        others = (each.id for each in self.combatants if actor and each.side != actor.side)
        return [who for who in others if not self.desk.rules.is_out(characters[who])]

    def targets(self) -> tuple[str, ...]:
        """The selected enemies; or else the last target; or else the nearest. The hidden and allies' captives wait."""
        encounter = self.desk.world.encounter
        if not encounter or not self.actor:
            return ()
        if chosen := tuple(filter(self.opposes, self.selected)):
            return chosen
        view, last = Play(self.desk.world), self.desk.world.characters[self.actor].last_attack
        hidden = {each.id for each in encounter.combatants if each.hidden}
        # A captor is free to turn to others.
        grappled = [who for who in self.wrestlers(self.actor) if not self.desk.world.characters[who].captor]

        def remoteness(who: str) -> tuple[bool, bool, bool, bool, bool, float]:
            distance = encounter.distance(self.actor, who)
            anew = not (last and who in last.targets)
            far = distances.usual_distance(view, Action("attack", self.actor), who, distances.ACROSS_A_ROOM)
            return who not in grappled, anew and who in hidden, self._is_taken(who), anew, distance is None, far

        return tuple(sorted(self.enemies(), key=remoteness)[:1])

    def _is_taken(self, who: str) -> bool:
        """Whether one of the actor's allies holds them captive."""
        captor = self.desk.world.characters[who].captor
        return captor not in ("", self.actor) and not self.opposes(captor)

    def in_sights(self) -> tuple[str, ...]:
        """As `targets`, unless the mouse is over someone else. The bar names the first."""
        targets = self.targets()
        if self.aimed in ("", self.actor):
            return targets
        return tuple(dict.fromkeys((self.aimed, *targets))) if self.aimed in targets else (self.aimed,)

    def in_hold(self, who: str) -> bool:
        character = self.desk.world.characters.get(who)
        return bool(character and any(map(character.condition, HOLDS)))

    def wrestlers(self, who: str) -> list[str]:
        """Those at the other end of someone's holds who are still standing."""
        characters, track = self.desk.world.characters, self.desk.rules.track
        others = conditions.partners(characters[who])
        return [other for other in others if other in characters and not track.down(characters[other])]

    def moved_on(self) -> bool:
        """Whether the actor's last attack was on someone now fallen, taken or elsewhere, and an enemy is left."""
        characters, rules = self.desk.world.characters, self.desk.rules
        last = characters[self.actor].last_attack if self.actor else None
        gone = (
            last
            and last.targets
            and all(
                not self.combatant(who) or rules.is_out(characters[who]) or self._is_taken(who) for who in last.targets
            )
        )
        return bool(gone and self.enemies())

    def next_target(self, step: int) -> None:
        if enemies := self.enemies():
            now = next((who for who in self.targets() if who in enemies), enemies[0])
            self._stand_in = self.actor if self.actor != self.turn else ""
            self.select([*self.companions(self.actor), enemies[(enemies.index(now) + step) % len(enemies)]])

    def companions(self, by: str) -> list[str]:
        """The selected Extras who would attack along with someone."""
        leader, characters = self.combatant(by), self.desk.world.characters
        return [
            each.id
            for each in filter(None, map(self.combatant, self.selected))
            if leader and each.side == leader.side and each.id != by
            if characters[each.id].role == "extra" and not self.desk.rules.is_out(characters[each.id])
        ]

    def _weapon_instead(self, by: str, targets: Sequence[str]) -> str:
        target = next(iter(targets or (self.targets() if by == self.actor else ())), "")
        if (by, target) not in self._instead:
            self._instead[by, target] = reaching.weapon_instead(self.desk.world, by, target) if by and target else ""
        return self._instead[by, target]

    def attack(self, targets: Sequence[str], by: str = "") -> Action:
        """Only what the bar shows as chosen. The dialog fills in the rest."""
        by = by or self.actor
        values: Values = {}
        if by == self.actor and by in self._chosen and self._chosen[by] in self.weapons:
            values["weapon"] = self._chosen[by]
        elif instead := self._weapon_instead(by, targets):
            values["weapon"] = instead
        if others := tuple(who for who in self.companions(by) if who not in targets):
            values["with"] = others
        return Action("attack", by, tuple(targets), values)

    def names(self, ids: Sequence[str]) -> str:
        characters = self.desk.world.characters
        found = [characters[who].name for who in ids if who in characters]
        return listing(found) if len(found) <= 2 else f"{found[0]} and {len(found) - 1} others"

    def sight(self, target: str) -> str:
        """Distance, band and the chance to hit, such as `16 m · Short · 35% to hit`."""
        if target not in self._sights:
            self._sights[target] = " · ".join(self._sighted(target))
        return self._sights[target]

    def _sighted(self, target: str) -> list[str]:
        world = self.desk.world
        if not world.encounter or self.actor in ("", target):
            return []
        parts = []
        if (distance := world.encounter.distance(self.actor, target)) is not None:
            parts.append(f"{distance:,.10g} {world.ruleset.unit}")
            parts += [band.label for band in self.bands(target) if distance <= band.reach][:1]
        try:
            chances = odds.odds(world, self._prepared(target))
        except Refused as reason:
            return [*parts, str(reason)]
        assumed = self._prepared(target)
        ranged = attacks.weapon_of(Play(world), assumed).kind == "ranged"
        if chances and distance is None and "distance" in assumed.values and (ranged or assumed.flag("close_in")):
            parts.append(f"assuming {assumed.length('distance'):,.10g} {world.ruleset.unit}")
        dose = f" with {assumed.text('poison')}" if assumed.flag("poison") else ""
        moving = ", moving up" if assumed.flag("close_in") else ""
        return [*parts, f"{percent(chances.hit)} to hit{dose}{moving}"] if chances else parts
