"""Rolls that succeed or fail, with any helpers and opposing dice."""

from collections.abc import Iterable
from dataclasses import dataclass

from gloaming.rules import acting, conditions
from gloaming.rules.action import Action, Modifier, line_if_any
from gloaming.rules.dice import Roll
from gloaming.rules.fields import Field
from gloaming.rules.play import Play
from gloaming.rules.values import Refused

MODIFIER = Field("modifier", "Other dice", "number", low=-100, hint="Dice added to the pool, or taken from it.")
SPECIALTY = Field("specialty", "Specialty", stays="with_weapon", hint="A specialty of the skill applies.")
HELPERS = Field("helpers", "Helpers", "characters", hint="Each rolls the same traits; what they score is bonus dice.")


@dataclass(frozen=True)
class Trial:
    roll: Roll
    """Before any helpers' dice."""
    helpers: tuple[Roll, ...] = ()
    opposed: tuple[Roll, ...] = ()
    """What these score is taken off the result."""
    aim: str = "succeed"
    """What enough hits do, where that falls short of a success."""


def other_dice(action: Action) -> list[Modifier]:
    return line_if_any(MODIFIER.label, action.number("modifier"))


def action_roll(
    play: Play,
    action: Action,
    name: str,
    attribute: str,
    skill: str = "",
    extra: Iterable[Modifier] = (),
    *,
    needed: int = 1,
    against: str = "",
    melee: bool = False,
) -> Roll:
    """The actor's roll, with all the options that any action has."""
    if action.flag("impulse"):
        lines = acting.trait_lines(play, play[action.by], attribute, skill, action.flag("specialty"))
    else:
        lines = acting.action_lines(play, action.by, attribute, skill, action.flag("specialty"))
        lines += play.rules.pace_lines(play, action.by, melee)
    lines += extra
    lines += other_dice(action)
    again, rote = play.rules.boost(play, action, lines)
    roll = Roll(action.by, name, play.tally(action.by, name, lines, against=against), needed, again, rote)
    return play.rules.prepared_roll(play[action.by], roll, (attribute, skill))


def reflex_roll(
    play: Play, who: str, name: str, attribute: str, skill: str = "", extra: Iterable[Modifier] = ()
) -> Roll:
    """A roll that is forced on a character, with the penalties of an action but none of its options."""
    lines = [*acting.action_lines(play, who, attribute, skill), *extra]
    return play.rules.prepared_roll(play[who], Roll(who, name, play.tally(who, name, lines), 1), (attribute, skill))


def plain_roll(play: Play, who: str, name: str, lines: list[Modifier], needed: int = 0) -> Roll:
    """A roll that is no action, such as resistance or healing: wounds do not hinder it."""
    return Roll(who, name, play.tally(who, name, lines), needed)


def run(play: Play, trial: Trial) -> int:
    """The result, after any opposing dice."""
    play.trials.append(trial)
    roll = trial.roll
    if bonus := sum(max(0, play.roll(helper)) for helper in trial.helpers):
        roll = roll._replace(dice=roll.dice + bonus)
        play.detail(f"Helpers add {bonus} to the pool")
    result = play.roll(roll)
    if trial.opposed:
        index = len(play.throws) - 1
        result -= sum(max(0, play.roll(each)) for each in trial.opposed)
        if play.narrate:
            play.throws[index] = play.throws[index]._replace(result=result)
    return result


def attempt(
    play: Play,
    action: Action,
    name: str,
    attribute: str,
    skill: str = "",
    extra: Iterable[Modifier] = (),
    *,
    needed: int = 1,
    against: str = "",
    melee: bool = False,
    opposed: Roll | None = None,
) -> int:
    """An action's test: its options, its helpers, and the dice that a condition sets against it."""
    roll = action_roll(play, action, name, attribute, skill, extra, needed=needed, against=against, melee=melee)
    roll = play.rules.test_roll(action, roll)
    helpers = []
    for helper in action.names("helpers"):
        if reason := acting.hindrance(play, helper, physical=attribute in play.rules.attributes["Physical"]):
            raise Refused(reason)
        if helper != action.by:
            own_skill = skill if skill in play.rules.defaults or skill in play[helper].merits else ""
            helpers.append(reflex_roll(play, helper, "help", attribute, own_skill))
    opposing = [opposed] if opposed else []
    if acting.is_social(play, attribute, skill) and (lines := conditions.lines(play[action.by], "social_opposition")):
        opposing.append(plain_roll(play, action.by, "delusion", lines))
    return run(play, Trial(roll, tuple(helpers), tuple(opposing)))


def against(play: Play, hits: int, needed: int) -> str:
    """The figures of a test, for the log."""
    told = play.rules.die.tell(hits) if hits >= play.rules.die.lowest else f"−{-hits} in all"
    return told if needed == 1 and not play.rules.has_thresholds else f"{told} against {needed}"
