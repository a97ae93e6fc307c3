"""Poisons with a Speed: soaked once, then marked little by little."""

from __future__ import annotations

from abc import abstractmethod
from typing import TYPE_CHECKING

from gloaming.rules import blows, conditions, courses, effects
from gloaming.rules.action import Action, line_if_any
from gloaming.rules.blows import Blow, Landing
from gloaming.rules.character import Course, Dose
from gloaming.rules.dice import Roll
from gloaming.rules.events import EventKind
from gloaming.rules.fields import Field
from gloaming.rules.items import Item
from gloaming.rules.play import Play
from gloaming.rules.values import Refused, evolve
from gloaming.rules.wording import MINUTE, listing, span

if TYPE_CHECKING:
    from gloaming.rules.ruleset import Ruleset

GIVER = Field("giver", "Given by", "character", hint="Named in the log. On their turn, it takes an action.")


def by_carer(action: Action) -> Action:
    """Care that has no actor names its giver."""
    return action if action.by else evolve(action, by=action.text(GIVER.key))


class PoisonRule(courses.CourseRule):
    """What any game's poison course can be asked."""

    tone = "poison"

    @abstractmethod
    def counter(self, play: Play, who: str, course: Course, hits: int, action: Action) -> None:
        """An antidote's hits join the first roll."""

    def brief(self, rules: Ruleset, course: Course, now: int) -> str:
        due = self.boxes_due(rules, course)
        words = [course.name]
        if due:
            words.append(f"{due} due")
        if course.dose and course.dose.exposed:
            words.append("exposed")
        return " · ".join(words)


def parts(course: Course) -> tuple[Item, Dose, int]:
    """The poison, its progress and its end, which every poison course has."""
    if course.cause is None or course.dose is None or course.ends is None:
        raise Refused(f"The record of {course.name} is incomplete.")
    return course.cause, course.dose, course.ends


def shrugs_off(play: Play, who: str, poison: Item) -> bool:
    immune = play[who].dead or play.rules.immune_to_poison(play[who])
    if immune:
        play.say(
            "action",
            f"{play[who].name} is {'past caring about' if play[who].dead else 'immune to'} {poison.name}",
            [who],
        )
    return immune


def potency(action: Action, poison: Item) -> int:
    if action.number("potency") and not poison.flag("magical"):
        raise Refused(f"Potency adds nothing to {poison.name}: only to magical poisons.")
    return action.number("potency")


def resistance_roll(play: Play, action: Action, who: str, poison: Item) -> Roll:
    """Its tally is apart from that of any wound that brought the poison."""
    lines, about = play.rules.resistance(play[who]), f"against {poison.name}"
    rote = play.rules.brace(play, action, who, lines)
    title = play.rules.soak_name.capitalize()
    dice = play.tally(who, "resistance", lines, title=title if action.flag(poison.kind) else f"{title} {about}")
    return Roll(who, "soak", dice, rote=rote, about=about)


def bring_conditions(play: Play, who: str, poison: Item, until: int) -> None:
    entries = [entry for name in poison.names("conditions") if (entry := play.world.find(name, ("condition",)))]
    if entries and until > play.now:
        for entry in entries:
            conditions.add(play, who, evolve(conditions.of(play, entry), source=poison.name, until=until))
        told = f"{listing(entry.name for entry in entries)} for {span(until - play.now)}"
        play.say("condition", f"{poison.name} takes hold of {play[who].name}", [who], result=told)


def move_conditions(play: Play, who: str, poison: str, since: int, until: int) -> None:
    """Move the end of what one course has brought on. An earlier course's conditions keep theirs."""
    moved = (
        evolve(each, until=max(until, play.now)) if each.source == poison and each.since >= since else each
        for each in play[who].conditions
    )
    play.put(evolve(play[who], conditions=tuple(moved)))


def take_boxes(play: Play, who: str, course: Course, boxes: int) -> None:
    """Mark some of a course's boxes, unless the poison marks none or takes Attribute dots instead."""
    (poison, dose, _), before = parts(course), play[who]
    if poison.flag("harmless"):
        return
    blow = Blow(who, course.name, "", course.wound, lambda _: boxes, effects=poison.effects)
    if told := effects.instead_of_wound(play, blow, poison.effects, boxes):
        told += blows.change_of_status(play, before)
        play.say("harm", f"{course.name} hurts {before.name}", [who], result=told)
        return
    after = play.rules.track.poisoned(before, boxes, course.wound, play.now, dose.wounds)
    # Only the first box is a new injury for First Aid.
    blows.suffer(play, after if dose.onset == play.now else evolve(after, hurt_at=before.hurt_at))
    courses.tell_boxes(play, before, course, boxes)


def follow_effects(play: Play, who: str, course: Course, amount: int) -> None:
    """A poison's special effects follow when it takes hold."""
    blow = Blow(who, course.name, "", course.wound, lambda _: amount, effects=parts(course)[0].effects)
    for effect in effects.carried(blow):
        effects.EFFECTS[effect.kind].follow(play, blow, effect, Landing.unrolled(who, amount, course.wound))


def _lingering(play: Play, who: str, course: Course) -> str:
    brought = (each for each in play[who].conditions if each.source == course.name)
    left = {each.name: each.until - play.now for each in brought if each.until}
    longest = max(left.values(), default=0)
    return f"{listing(left)} for {span(longest)} more" if longest > 0 and not play[who].dead else ""


def _net(course: Course) -> int:
    return max(0, course.damage - course.hits)


def _first_felt(rules: Ruleset, poison: Item, net: int) -> int:
    """The seconds until its first box would be marked."""
    return -(-poison.number("speed") // max(1, rules.track.worth(net)))


class TimedPoison(PoisonRule):
    """`damage` is the Damage of all doses so far, and `hits` what the soak and any antidotes have scored."""

    def dose(self, play: Play, action: Action, who: str, poison: Item) -> None:
        if shrugs_off(play, who, poison):
            return
        victim, bonus, exposed = play[who], potency(action, poison), action.flag("exposed")
        if exposed and not poison.number("redose"):
            raise Refused(f"{poison.name} gives no further doses by exposure.")
        if course := victim.course("poison", poison.name):
            course = self._catch_up(play, who, course)
            dose = parts(course)[1]
            dose = evolve(dose, exposed=exposed or dose.exposed, dosed=dose.dosed if dose.exposed else play.now)
            course = self._change(play, who, course, evolve(course, damage=course.damage + 1, dose=dose))
            result = self.outlook(play.rules, course, play.now)
            play.say("condition", f"{victim.name} takes another dose of {poison.name}", [who], result=result)
            return
        lines = [(poison.name, poison.number("damage")), *line_if_any("Potency", bonus)]
        title = "Damage" if action.flag(poison.kind) else "Poison"
        damage = max(0, play.tally(who, "damage", lines, "Damage", title=title))
        soak = resistance_roll(play, action, who, poison)
        wound = effects.wound_type(play, poison.effects, victim, poison.text("wound"))
        blow = Blow(who, poison.name, "", wound, lambda _: damage, soak=soak, effects=poison.effects)
        if poison.flag("harmless"):
            blow.harmless, blow.timing = True, lambda _, net: _first_felt(play.rules, poison, net)
        landing = blows.weigh(play, blow)
        damage = landing.amount + landing.soaked if landing.amount else min(damage, landing.soaked)
        dose = Dose(spread_from=play.now, dosed=play.now, exposed=exposed, wounds=victim.wounds, potency=bonus)
        ends = play.now + poison.number("speed")
        course = Course(
            "poison",
            poison.name,
            due=ends,
            began=play.now,
            ends=ends,
            every=poison.number("redose"),
            damage=damage,
            wound=landing.wound,
            hits=landing.soaked,
            cause=poison,
            dose=dose,
        )
        course = self._scheduled(play.rules, course)
        courses.replace(play, who, None, course)
        result = self.outlook(play.rules, course, play.now)
        play.say(
            "condition",
            f"{victim.name} takes a dose of {poison.name}",
            [who],
            figures=landing.arithmetic,
            result=result,
        )

    def counter(self, play: Play, who: str, course: Course, hits: int, action: Action) -> None:
        course = self._catch_up(play, who, course)
        self._change(play, who, course, evolve(course, hits=course.hits + hits))

    def treat(self, play: Play, who: str, course: Course) -> bool:
        if not parts(course)[1].exposed:
            return False
        course = self._catch_up(play, who, course)
        ended = evolve(course, dose=evolve(parts(course)[1], exposed=False))
        courses.replace(play, who, course, self._scheduled(play.rules, ended))
        return True

    def fall_due(self, play: Play, who: str, course: Course) -> None:
        poison, dose, ends = parts(course)
        left = self._left(play.rules, course)
        marked = dose.marked_before + left * (play.now - dose.spread_from) // max(1, ends - dose.spread_from)
        if (boxes := marked - dose.marked) > 0:
            starting = dose.onset is None
            old = course
            course = evolve(old, dose=evolve(dose, marked=marked, onset=play.now if starting else dose.onset))
            courses.replace(play, who, old, course)
            take_boxes(play, who, course, boxes)
            if starting and not play[who].dead:
                bring_conditions(play, who, poison, self._conditions_end(play, course))
                follow_effects(play, who, course, _net(course))
        if play[who].dead:
            return
        course = self._catch_up(play, who, course)
        if play.now < ends:
            courses.replace(play, who, course, self._scheduled(play.rules, course))
        else:
            self._end(play, who, course)

    def _end(self, play: Play, who: str, course: Course) -> None:
        poison, dose, _ = parts(course)
        courses.replace(play, who, course, None)
        before = play[who]
        wounds = not poison.flag("harmless") or play.rules.house.flag("overdoses_kill")
        if wounds and not poison.has_effect("attribute_damage") and _net(course):
            found = (0, 0, 0) if poison.flag("harmless") else dose.wounds
            play.put(play.rules.track.poison_ended(before, _net(course), play.now, found))
            play.rules.settle(play, who)
        change = blows.change_of_status(play, before).removeprefix(". ")
        toll, told = play.rules.track.toll(before, play[who]), f"{course.name} has run its course in {before.name}"
        result = change or _lingering(play, who, course)
        kind: EventKind = "harm" if change or toll else "condition" if result else "recovery"
        # Otherwise it would only repeat what the line before said of its conditions.
        if kind != "condition" or not (poison.flag("harmless") or dose.onset == play.now):
            play.say(kind, told, [who], figures=toll, result=result)
        if dose.exposed and not play[who].dead:
            self.dose(play, Action("poison", values={"exposed": True, "potency": dose.potency}), who, poison)

    def _catch_up(self, play: Play, who: str, course: Course) -> Course:
        """Take the doses that exposure has given by now. One at the very end starts the next course instead."""
        _, dose, ends = parts(course)
        doses = (min(play.now, ends - 1) - dose.dosed) // course.every if dose.exposed else 0
        if doses <= 0:
            return course
        dose = evolve(dose, dosed=dose.dosed + doses * course.every)
        changed = self._change(play, who, course, evolve(course, damage=course.damage + doses, dose=dose))
        if play.rules.track.worth(_net(changed)) != play.rules.track.worth(_net(course)):
            result = self.outlook(play.rules, changed, play.now)
            play.say("condition", f"{play[who].name} is still exposed to {course.name}", [who], result=result)
        return changed

    def _change(self, play: Play, who: str, old: Course, new: Course) -> Course:
        """Marked boxes stay; those still due spread evenly over the time left."""
        poison, dose, _ = parts(new)
        if _net(new) != _net(old):
            new = evolve(new, dose=evolve(dose, spread_from=play.now, marked_before=dose.marked))
        new = self._scheduled(play.rules, new)
        courses.replace(play, who, old, new)
        if dose.onset is not None:
            move_conditions(play, who, poison.name, dose.onset, self._conditions_end(play, new))
        return new

    def _conditions_end(self, play: Play, course: Course) -> int:
        house = play.rules.house
        minutes = min(_net(course) * house.number("poison_minutes"), house.number("poison_minutes_most"))
        return (parts(course)[1].onset or 0) + minutes * MINUTE

    def _left(self, rules: Ruleset, course: Course) -> int:
        return max(0, rules.track.worth(_net(course)) - parts(course)[1].marked_before)

    def _scheduled(self, rules: Ruleset, course: Course) -> Course:
        _, dose, due = parts(course)
        left, next_box = self._left(rules, course), dose.marked - dose.marked_before + 1
        if next_box <= left:
            # Rounded up, so that `fall_due`, which rounds down, finds the box due.
            due = dose.spread_from - (-next_box * (due - dose.spread_from) // left)
        # Months of doses that can no longer change anything are counted when something else happens.
        if dose.exposed and not rules.track.saturated(_net(course)):
            due = min(due, dose.dosed + course.every)
        return evolve(course, due=due)

    def boxes_due(self, rules: Ruleset, course: Course) -> int:
        poison, dose, _ = parts(course)
        return 0 if poison.flag("harmless") else max(0, rules.track.worth(_net(course)) - dose.marked)

    def outlook(self, rules: Ruleset, course: Course, now: int) -> str:
        poison, dose, ends = parts(course)
        left, due = span(ends - now, rules.round_seconds), self.boxes_due(rules, course)
        if due:
            told = f"{due} {rules.track.name(course.wound)} due over {left}"
            if rules.track.worth(_net(course)) == rules.track.worth(_net(course) - 1):
                told += f", then {rules.track.grade(_net(course))}"
            return told
        if _net(course) and dose.onset is None and poison.names("conditions"):
            return f"{listing(poison.names('conditions'))} within {left}"
        return f"Nothing due, but the poison stays in the blood for {left}"
