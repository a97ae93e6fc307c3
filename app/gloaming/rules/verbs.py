"""The actions that are the same in every game."""

from __future__ import annotations

from collections.abc import Callable
from typing import TYPE_CHECKING

from gloaming.rules import acting, attacks, bedside, blows, conditions, effects, limits, trials
from gloaming.rules.action import Action, Verb
from gloaming.rules.blows import Blow
from gloaming.rules.dice import Roll
from gloaming.rules.fields import Field, choices
from gloaming.rules.items import Item
from gloaming.rules.play import Play
from gloaming.rules.values import Refused, Values, evolve
from gloaming.rules.wording import count, listing, span

if TYPE_CHECKING:
    from gloaming.rules.ruleset import Ruleset


def _test(play: Play, action: Action) -> None:
    rules, who, attribute = play.rules, action.by, action.text("attribute")
    skill = action.text("background") or action.text("skill")
    if action.flag("background") and skill not in play[who].merits:
        raise Refused(f"{play[who].name} has no “{skill}” on their sheet.")
    physical = attribute in rules.attributes["Physical"] and attribute != "stamina"
    acting.act(play, who, rules.actions if action.flag("takes_action") else 0, physical=physical)
    lines = [("Difficulty", action.number("threshold"))]
    if action.flag("impulse"):
        lines += conditions.lines(play[who], "impulse")
    needed = play.tally(who, "threshold", lines, "Needed") if len(lines) > 1 else lines[0][1]
    hits = trials.attempt(play, action, "test", attribute, skill, needed=needed)
    traits = " + ".join(rules.labels.get(key, key) for key in (attribute, skill) if key)
    told = f"{play[who].name} tests {traits}"
    play.say("action", told, [who], figures=trials.against(play, hits, needed), result=rules.die.verdict(hits, needed))


def _roll(play: Play, action: Action) -> None:
    again, rote = play.rules.boost(play, action, [])
    roll = Roll("", "dice", action.number("dice"), needed=1, again=again, rote=rote)
    hits = trials.run(play, trials.Trial(roll))
    play.say("action", f"A roll of {count(roll.dice, 'die')}", result=play.rules.die.tell(hits).capitalize())


def _damage(play: Play, action: Action) -> None:
    for victim in action.targets:
        amount, wound = action.at(victim).number("amount"), action.text("type")
        blow = Blow(victim, "", f"{play[victim].name} takes damage", wound, lambda _: None)
        blows.land(play, blow, blows.Landing.unrolled(victim, amount, wound))


def _condition(play: Play, action: Action) -> None:
    name = action.text("condition")
    # One whose catalog entry has been deleted can still be ended.
    held = action.flag("remove") and any(play[who].condition(name) for who in action.targets)
    entry = Item(name, "condition") if held else play.find(name, ("condition",))
    if action.flag("remove"):
        lifted = [who for who in action.targets if conditions.lift(play, who, entry.name)]
        if not lifted:
            raise Refused(
                f"There is no {entry.name} to remove from {listing(play[who].name for who in action.targets)}."
            )
        for who in lifted:
            play.say("recovery", f"{entry.name} ends for {play[who].name}", [who])
        return
    seconds, length = action.number("duration"), play.rules.round_seconds
    if action.flag("rounds"):
        seconds = action.number("rounds") * length
    new = conditions.of(play, entry)
    if seconds:
        in_rounds = conditions.for_rounds(play, entry, seconds // length)
        new = in_rounds if seconds % length == 0 else evolve(new, until=play.now + seconds)
    new = evolve(new, level=action.number("level"))
    for who in action.targets:
        conditions.add(play, who, new)
        lasting = f" for {span(seconds, length)}" if seconds else ""
        play.say("condition", f"{play[who].name} gains a condition: {conditions.label(new)}{lasting}", [who])


def _condition_circumstances(play: Play, action: Action) -> set[str]:
    if action.flag("remove"):
        return set()
    entry = play.world.find(action.text("condition"), ("condition",))
    return {"adding", "levelled"} if entry and conditions.has_levels(play, entry) else {"adding"}


def _stand(play: Play, action: Action) -> None:
    who = action.by
    if not play[who].condition("Prone"):
        raise Refused(f"{play[who].name} is not prone.")
    effects.check_footing(play, who)
    acting.act(play, who)
    conditions.remove(play, who, "Prone")
    play.say("action", f"{play[who].name} stands up", [who])


def _reload(play: Play, action: Action) -> None:
    who, weapon = action.by, attacks.weapon_of(play, action)
    if not weapon.fired:
        raise Refused(f"The {weapon.name} needs no reloading.")
    acting.act(play, who)
    done, needed = weapon.reloading + 1, weapon.number("reload", 1)
    attacks.keep(play, who, evolve(weapon, reloading=done) if done < needed else evolve(weapon, fired=0, reloading=0))
    progress = f"{count(needed - done, 'more action')} to go" if done < needed else ""
    play.say("action", f"{play[who].name} reloads {weapon.name}", [who], result=progress)


def _suggest_weapon(play: Play, action: Action) -> Values:
    ranged = [item for item in play[action.by].weapons if item.kind == "ranged"]
    held = attacks.weapon_of(play, action)
    return {"weapon": (held if held.kind == "ranged" or not ranged else ranged[0]).name}


def _pick_up(play: Play, action: Action) -> None:
    who = action.by
    dropped = next((item for item in play[who].gear if item.dropped), None)
    if dropped is None:
        raise Refused(f"{play[who].name} has dropped nothing.")
    acting.act(play, who)
    attacks.keep(play, who, evolve(dropped, dropped=False))
    play.say("action", f"{play[who].name} picks up {dropped.name}", [who])


def _wake(play: Play, action: Action) -> None:
    who, sleeper = action.by, action.targets[0]
    if not conditions.remove(play, sleeper, *(each.name for each in play[sleeper].conditions if each.flag("wakes"))):
        raise Refused(f"{play[sleeper].name} is not asleep.")
    acting.act(play, who, play.rules.actions)
    play.say("recovery", f"{play[who].name} wakes {play[sleeper].name}", [who, sleeper])


def ranged_weapon_verb(
    key: str, label: str, headline: str, run: Callable[[Play, Action], None], *fields: Field, hint: str = ""
) -> Verb:
    return Verb(key, label, headline, run, (attacks.WEAPON, *fields), hint=hint, suggest=_suggest_weapon)


def shared_verbs(rules: Ruleset) -> list[Verb]:
    second = (*choices(rules.skill_keys, "No skill"), *choices(rules.attribute_keys))
    test = (
        Field(
            "attribute",
            "Attribute",
            "choice",
            rules.attribute_keys[0],
            choices=choices(rules.attribute_keys),
            main=True,
        ),
        Field("skill", "Skill", "choice", choices=second, main=True, hint="A skill, or a second Attribute."),
        Field("threshold", "Needed", "number", 1, main=True),
        trials.SPECIALTY,
        *rules.roll_fields,
        *rules.test_fields,
        Field(
            "background",
            rules.merits_label.removesuffix("s"),
            "text",
            from_merits=True,
            hint="Rolled in place of the skill.",
        ),
        trials.HELPERS,
        trials.MODIFIER,
        Field("impulse", "Resisting an impulse", hint="Frenzy and the like. Wounds do not hinder it."),
        Field("takes_action", "Takes the turn"),
    )
    plain = tuple(field for field in rules.roll_fields if not field.spends)
    dice = (Field("dice", "Dice", "number", 5, high=limits.DICE, main=True), *plain)
    amount = Field("amount", rules.track.unit.capitalize(), "number", 1, high=limits.DAMAGE, main=True, per_target=True)
    condition = (
        Field("condition", "Condition", "entry", "Prone", kinds=("condition",), required=True, main=True),
        Field("level", "Level", "number", 1, low=1, high=20, main=True, when="levelled"),
        Field(
            "duration",
            "Lasts",
            "duration",
            high=limits.WAIT,
            main=True,
            when="adding",
            hint="0 lasts until it is removed.",
        ),
        Field("rounds", "Rounds", "number", high=100_000, when="never", hint="Its length in rounds."),
        Field("remove", "Remove it"),
    )
    return [
        Verb("test", "Test", "{by} makes a test", _test, test),
        Verb("stand", "Stand up", "{by} stands up", _stand),
        ranged_weapon_verb("reload", "Reload", "{by} reloads", _reload),
        Verb("pick_up", "Pick up a weapon", "{by} picks up a weapon", _pick_up),
        bedside.by_hand(Verb("wake", "Wake a sleeper", "{by} wakes {targets}", _wake, targets="one", group="care")),
        Verb(
            "damage",
            "Damage",
            "Damage to {targets}",
            _damage,
            (amount, rules.wound_field("type")),
            actor=False,
            targets="many",
            group="table",
        ),
        Verb(
            "condition",
            "Condition",
            "{entry}: {targets}",
            _condition,
            condition,
            actor=False,
            targets="many",
            group="table",
            circumstances=_condition_circumstances,
        ),
        Verb("roll", "Roll dice", "Roll dice", _roll, dice, actor=False, group="table"),
    ]
