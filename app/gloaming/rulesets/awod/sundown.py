"""After Sundown: aWoD with other tables, and damage over time that marks a box each time its Delay passes."""

from collections.abc import Iterable

from gloaming.rules import blows, conditions, courses, effects, hazards, kinds, limits, poison
from gloaming.rules.action import Action, line_if_any
from gloaming.rules.blows import Blow
from gloaming.rules.character import Character, Course, Dose, Wounds
from gloaming.rules.fields import Field
from gloaming.rules.items import Item, Kind
from gloaming.rules.play import Play
from gloaming.rules.poison import parts
from gloaming.rules.ruleset import Ruleset
from gloaming.rules.values import Refused, evolve
from gloaming.rules.wording import HOUR, MINUTE, listing, span
from gloaming.rulesets import RULESETS
from gloaming.rulesets.awod.ruleset import AlternateWorld
from gloaming.rulesets.awod.wounds import Strokes

_PERIODS = (3, 12, 24, MINUTE, 2 * MINUTE, 5 * MINUTE, 15 * MINUTE, 30 * MINUTE, HOUR)
_LONGEST_DELAY = 40


def _period(rules: Ruleset, delay: int) -> int:
    if delay < len(_PERIODS):
        return _PERIODS[max(0, delay)]
    doublings = min(delay, _LONGEST_DELAY) - len(_PERIODS)
    return (rules.house.number("delay_nine_hours") * HOUR) << doublings


class DamageOverTime(poison.PoisonRule):
    """`damage` holds the Delay, and the dose's `spread_from` the time of the last box."""

    def start(self, play: Play, action: Action, who: str, cause: Item, seconds: int) -> None:
        rules, victim, bonus = play.rules, play[who], poison.potency(action, cause)
        lines = [(cause.name, cause.number("delay")), *line_if_any("Potency", -bonus)]
        delay = play.tally(who, "delay", lines, "Before soak hits")
        wound = effects.wound_type(play, cause.effects, victim, cause.text("wound"))
        blow = Blow(
            who, cause.name, "", wound, lambda hits: min(limits.DAMAGE, seconds // _period(rules, delay + hits))
        )
        blow.strike = poison.resistance_roll(play, action, who, cause)
        blow.in_boxes, blow.harmless = True, cause.flag("harmless")
        if blow.harmless or seconds >= limits.WAIT:
            blow.timing = lambda hits, _: _period(rules, delay + hits)
        landing = blows.weigh(play, blow)
        if who in play.action.edited:
            raise Refused("Damage over time has no single result to set. Change its Delay or the roll instead.")
        dose = Dose(spread_from=play.now, dosed=play.now, exposed=action.flag("exposed"))
        course = Course(
            "poison",
            cause.name,
            due=0,
            began=play.now,
            ends=play.now + seconds,
            every=cause.number("redose"),
            damage=max(0, delay + landing.hits),
            wound=wound,
            cause=cause,
            dose=dose,
        )
        course = self._move_on(play, who, None, course)
        told = f"{victim.name} {'takes a dose of' if cause.kind == 'poison' else 'is exposed to'} {cause.name}"
        play.say("condition", told, [who], figures=landing.arithmetic, result=self.outlook(rules, course, play.now))

    def dose(self, play: Play, action: Action, who: str, cause: Item) -> None:
        if poison.shrugs_off(play, who, cause):
            return
        if action.flag("exposed") and not cause.number("redose"):
            raise Refused(f"{cause.name} gives no further doses by exposure.")
        course = play[who].course("poison", cause.name)
        if course is None:
            self.start(play, action, who, cause, cause.number("timer"))
            return
        course = self._redose(play, who, course, action.flag("exposed"))
        result = self.outlook(play.rules, course, play.now)
        if name := next((each for each in cause.names("repeated") if not play[who].condition(each)), ""):
            conditions.add(play, who, evolve(conditions.of(play, name), source=cause.name, until=course.ends))
            result += f". {name} sets in"
        play.say("condition", f"{play[who].name} takes another dose of {cause.name}", [who], result=result)

    def _redose(self, play: Play, who: str, course: Course, exposed: bool) -> Course:
        cause, dose, _ = parts(course)
        new = evolve(course, dose=evolve(dose, dosed=play.now, exposed=exposed or dose.exposed))
        if 2 * (play.now - course.began) < cause.number("timer"):
            return self._move_on(play, who, course, evolve(new, damage=max(0, course.damage - 1)))
        return self._move_on(play, who, course, evolve(new, began=play.now, ends=play.now + cause.number("timer")))

    def counter(self, play: Play, who: str, course: Course, hits: int, action: Action) -> None:
        ends = max(play.now, parts(course)[2] - action.number("shorten"))
        course = self._move_on(play, who, course, evolve(course, damage=course.damage + hits, ends=ends))
        if ends == play.now:
            self._end(play, who, course)

    def treat(self, play: Play, who: str, course: Course) -> bool:
        cause, dose, _ = parts(course)
        if cause.kind != "poison":
            courses.replace(play, who, course, None)
        elif dose.exposed:
            self._move_on(play, who, course, evolve(course, dose=evolve(dose, exposed=False)))
        return cause.kind != "poison" or dose.exposed

    def fall_due(self, play: Play, who: str, course: Course) -> None:
        cause, dose, ends = parts(course)
        if self._next_box(play.rules, course) <= play.now:
            marked = evolve(dose, spread_from=play.now, onset=play.now if dose.onset is None else dose.onset)
            course = self._move_on(play, who, course, evolve(course, dose=marked))
            poison.take_boxes(play, who, course, 1)
            if dose.onset is None and not play[who].dead:
                poison.bring_conditions(play, who, cause, ends)
                poison.follow_effects(play, who, course, 1)
        elif dose.exposed and dose.dosed + course.every <= play.now:
            self._redose(play, who, course, True)
        else:
            self._end(play, who, course)

    def _end(self, play: Play, who: str, course: Course) -> None:
        courses.replace(play, who, course, None)
        for each in play[who].conditions:
            if each.source == course.name:
                conditions.run_out(play, who, each)
        play.say("recovery", f"{course.name} has run its course in {play[who].name}", [who])

    def _next_box(self, rules: Ruleset, course: Course) -> int:
        cause, dose, ends = parts(course)
        felt = cause.flag("harmless") and dose.onset is not None
        return ends + 1 if felt else dose.spread_from + _period(rules, course.damage)

    def _move_on(self, play: Play, who: str, old: Course | None, new: Course) -> Course:
        _, dose, ends = parts(new)
        due = min(ends, self._next_box(play.rules, new), dose.dosed + new.every if dose.exposed else ends)
        courses.replace(play, who, old, new := evolve(new, due=max(play.now, due)))
        if old and old.ends != ends:
            poison.move_conditions(play, who, new.name, 0, ends)
        return new

    def brief(self, rules: Ruleset, course: Course, now: int) -> str:
        endless = parts(course)[2] - course.began >= limits.WAIT
        return f"{course.name} · exposed" if endless else super().brief(rules, course, now)

    def boxes_due(self, rules: Ruleset, course: Course) -> int:
        cause, dose, ends = parts(course)
        return 0 if cause.flag("harmless") else (ends - dose.spread_from) // _period(rules, course.damage)

    def outlook(self, rules: Ruleset, course: Course, now: int) -> str:
        cause, dose, ends = parts(course)
        coming = cause.flag("harmless") and dose.onset is None
        begins = min(ends, self._next_box(rules, course)) if coming else now
        lasting = (
            "until it is ended"
            if ends - course.began >= limits.WAIT
            else f"for {span(ends - begins, rules.round_seconds)}"
        )
        every = span(_period(rules, course.damage), rules.round_seconds)
        if coming and begins == ends:
            return f"It wears off in {span(ends - now, rules.round_seconds)}, before it can take hold"
        if cause.flag("harmless"):
            onset = f" in {span(begins - now, rules.round_seconds)}," if coming else ""
            return f"{listing(cause.names('conditions')) or 'No harm'}{onset} {lasting}"
        if not self.boxes_due(rules, course):
            return f"Nothing due, but the poison stays in the blood {lasting}"
        if self.boxes_due(rules, course) == 1:
            left = span(self._next_box(rules, course) - now, rules.round_seconds)
            return f"1 {rules.track.name(course.wound)} after {left}"
        return f"1 {rules.track.name(course.wound)} every {every.removeprefix('1 ')}, {lasting}"


_OVER_TIME = DamageOverTime()


def _expose(play: Play, action: Action, who: str) -> None:
    cause = play.find(action.text("fire"), ("fire",))
    if play[who].course("poison", cause.name):
        raise Refused(f"{play[who].name} is already exposed to {cause.name}.")
    _OVER_TIME.start(play, action, who, cause, action.number("duration") or limits.WAIT)


class BoxByBox(Strokes):
    def poisoned(self, character: Character, boxes: int, wound: str, now: int, before: Wounds) -> Character:
        return self.marked(character, boxes, wound, now)


class AfterSundown(AlternateWorld):
    id = "sundown"
    name = RULESETS[id]
    track_type = BoxByBox
    borrowed = frozenset({"effects"})
    courses = AlternateWorld.courses | {"poison": _OVER_TIME}

    def __init__(self, rulings: Iterable[Field]) -> None:
        super().__init__(rulings)
        lasts = Field("duration", "Lasts", "duration", high=limits.WAIT, main=True)
        self.verbs["fire"] = hazards.hazard_verb(
            "fire",
            "Fire or other exposure",
            "{entry}: {targets}",
            _expose,
            (evolve(hazards.FIRE, label="Hazard"), lasts),
        )
        self.verbs["fire"] = evolve(
            self.verbs["fire"], hint="With no time given, it lasts until it is ended with Treat."
        )
        shorten = Field("shorten", "Shortens the Timer by", "duration", high=limits.WAIT)
        self.verbs["antidote"] = evolve(self.verbs["antidote"], fields=(*self.verbs["antidote"].fields, shorten))

    def catalog_kinds(self) -> dict[str, Kind]:
        found = super().catalog_kinds()
        delay = (Field("delay", "Delay", "number", 0, high=_LONGEST_DELAY, main=True), self.wound_field())
        timer = Field("timer", "Timer", "duration", MINUTE, low=1, high=limits.WAIT - 1, main=True)
        repeated = Field(
            "repeated",
            "Further doses bring",
            "names",
            kinds=("condition",),
            hint="One of these conditions each, in turn.",
        )
        found["poison"] = evolve(
            found["poison"],
            fields=(*delay, timer, *kinds.POISON_TRAITS, repeated),
            summary=self._summary,
            explain=self._explain,
        )
        found["fire"] = evolve(
            found["fire"],
            label="Exposure",
            plural="Exposure",
            fields=delay,
            summary=self._summary,
            explain=self._explain,
        )
        return found

    def _summary(self, item: Item) -> str:
        timer = f" · {span(item.number('timer'), self.round_seconds)}" if item.flag("timer") else ""
        return f"Delay {item.number('delay')}{'*' if item.flag('harmless') else self.wound_code(item)}{timer}"

    def _explain(self, item: Item) -> list[str]:
        every = span(_period(self, item.number("delay")), self.round_seconds).removeprefix("1 ")
        lasting = f"for {span(item.number('timer'), self.round_seconds)}" if item.flag("timer") else "while it lasts"
        lines = [f"One {self.track.name(item.text('wound'))} box every {every}, {lasting}. Resistance hits slow it."]
        if item.flag("harmless"):
            first = span(_period(self, item.number("delay")), self.round_seconds)
            lines = [f"It takes hold after {first}, and is in the blood {lasting}. Resistance hits slow it."]
        if item.flag("repeated"):
            lines.append(f"Further doses bring on {listing(item.names('repeated'))}, in turn.")
        return lines + kinds.explain_poison_traits(item)

    def poison(self, play: Play, action: Action, victim: str, poison: Item) -> None:
        _OVER_TIME.dose(play, action, victim, poison)
