"""The order, turns and rounds of the open encounter."""

from collections.abc import Iterable, Mapping

from gloaming.rules import acting, clock, conditions, initiative
from gloaming.rules.character import Turn
from gloaming.rules.encounter import PARTY, Combatant, Encounter
from gloaming.rules.events import Event, EventKind
from gloaming.rules.initiative import Scores
from gloaming.rules.play import Play
from gloaming.rules.values import Refused, evolve, without
from gloaming.rules.wording import count, listing


def opened(play: Play) -> Encounter:
    if play.encounter is None:
        raise Refused("No encounter is open.")
    return play.encounter


def member(play: Play, who: str) -> Combatant:
    combatant = opened(play).combatant(who)
    if combatant is None:
        raise Refused(f"{play[who].name} is not in this encounter.")
    return combatant


def running(play: Play) -> Encounter:
    if not opened(play).running:
        raise Refused("The fight has not started.")
    return opened(play)


def put_combatants(play: Play, changed: Iterable[Combatant]) -> None:
    """Replace or add combatants. Equal ranks keep the order that they had."""
    encounter = opened(play)
    combatants = {each.id: each for each in (*encounter.combatants, *changed)}.values()
    play.put_encounter(evolve(encounter, combatants=tuple(sorted(combatants, key=lambda each: each.rank))))


def _roll(play: Play, combatants: Iterable[Combatant], scores: Scores = None) -> None:
    put_combatants(play, [initiative.for_the_round(play, each, scores) for each in combatants])


def _order(play: Play) -> str:
    """For an event's figures, which players never see."""
    living = (each for each in opened(play).combatants if not play[each.id].dead)
    return ", ".join(f"{play[each.id].name} ({each.score})" for each in living) if play.narrate else ""


def roll_initiative(play: Play, ids: Iterable[str] | None = None) -> None:
    """For those named, or for everyone."""
    chosen = opened(play).combatants if ids is None else [member(play, who) for who in ids]
    if not chosen:
        raise Refused("Nobody is in this encounter yet.")
    _roll(play, chosen)
    play.say("setup", "Initiative is rolled", figures=_order(play), private=True)
    _restart_round(play)


def set_initiative(play: Play, scores: Mapping[str, int]) -> None:
    """All at once, so that the turn never passes through an order that nobody meant."""
    put_combatants(play, [initiative.typed(play, member(play, who), score) for who, score in scores.items()])
    # In a running fight it corrects an order that the story has already given.
    kind: EventKind = "action" if opened(play).running else "setup"
    order = _order(play) if _untouched(play) else ""
    for who, score in scores.items():
        play.say(kind, f"{play[who].name}'s initiative is set to {score}", [who], figures=order, private=True)
    _restart_round(play)


def is_correction(event: Event) -> bool:
    """Of a score, before anyone has acted in the round. Its figures are the new order."""
    return bool(event.figures) and event.text.rstrip("-0123456789").endswith("'s initiative is set to ")


def reorder(play: Play, who: str, before: str | None) -> None:
    """Move a combatant ahead of another, or to the end. Their score stays as it was."""
    _place(play, who, before)
    where = f"before {play[before].name}" if before else "last"
    play.say("setup", f"{play[who].name} now acts {where}", [who], private=True)
    _restart_round(play)


def _place(play: Play, who: str, before: str | None) -> None:
    moved, others = member(play, who), [each for each in opened(play).combatants if each.id != who]
    if not others or who == before:
        return
    index = others.index(member(play, before)) if before else len(others)
    low = others[index - 1].rank if index else others[0].rank - 1
    high = others[index].rank if index < len(others) else low + 1
    others.insert(index, evolve(moved, rank=(low + high) / 2))
    play.put_encounter(evolve(opened(play), combatants=tuple(others)))


def _untouched(play: Play) -> bool:
    """Whether a round has begun in which nobody has acted yet."""
    encounter = opened(play)
    # The fallen are passed over, which is no turn.
    return encounter.running and not any(
        play.turn(each.id).used or (each.turns_taken and not play.rules.is_out(play[each.id]))
        for each in encounter.combatants
    )


def _restart_round(play: Play) -> None:
    """A new order decides who is tied, and who is first if nobody has acted in this round yet."""
    encounter = opened(play)
    if _untouched(play) and encounter.turn != encounter.combatants[0].id:
        for each in encounter.combatants:
            end_moment(play, each.id)
        put_combatants(play, [evolve(each, turns_taken=0) for each in encounter.combatants])
        hand_on(play)
    elif active := encounter.combatant(encounter.turn):
        tied = [each for each in encounter.combatants if each.rank == active.rank]
        for each in encounter.combatants:
            if len(tied) == 1 or each not in tied:
                end_moment(play, each.id)
        _share_moment(play, active)


def start(play: Play, scores: Scores = None) -> None:
    """Roll for whoever has no score yet, and begin round 1."""
    encounter = opened(play)
    if encounter.running:
        raise Refused("The fight has already started.")
    if not encounter.combatants:
        raise Refused("Nobody is in this encounter yet.")
    play.put_encounter(evolve(encounter, round=1, finished=False))
    put_combatants(play, [evolve(each, turns_taken=0) for each in encounter.combatants])
    for each in encounter.combatants:
        play.put_turn(each.id, Turn())
        conditions.remove(play, each.id, "Surrendered")
    sides = [
        listing(play[c.id].name for c in encounter.combatants if c.side == side and not c.hidden)
        for side in sorted(encounter.sides, key=lambda side: side != PARTY)
    ]
    play.say("fight", f"{encounter.name} begins", result=" against ".join(filter(None, sides)))
    _tell_hidden(play, encounter.combatants, "there too, hidden")
    for each in encounter.combatants:
        for course in play[each.id].courses:
            play.rules.courses[course.kind].join_fight(play, each.id)
        for other in conditions.partners(play[each.id]):
            if not encounter.combatant(other):
                told = "{} is free of {}" if play[each.id].captor == other else "{} leaves {} behind"
                play.say("action", told.format(play[each.id].name, play[other].name), (each.id, other))
                conditions.part(play, each.id, other)
    _roll(play, [each for each in opened(play).combatants if each.score is None or encounter.finished], scores)
    play.say("round", "Round 1", figures=_order(play))
    hand_on(play)


def _tell_hidden(play: Play, combatants: Iterable[Combatant], told: str) -> None:
    if unseen := [each.id for each in combatants if each.hidden]:
        names = listing(play[who].name for who in unseen)
        play.say("action", f"{names} {'is' if len(unseen) == 1 else 'are'} {told}", unseen, private=True)


def next_turn(play: Play, scores: Scores = None) -> None:
    encounter, events = running(play), len(play.events)
    if encounter.turn:
        _finish_turn(play, encounter.turn)
    hand_on(play, scores)
    if play.narrate and len(play.events) == events and (who := opened(play).turn):
        play.say("setup", f"{play[who].name}'s turn", [who], private=True)


def skip_rounds(play: Play, rounds: int) -> None:
    """Go to the top of a later round."""
    clock.pass_time(play, (rounds - 1) * play.rules.round_seconds)
    play.put_encounter(evolve(opened(play), round=opened(play).round + rounds - 1))
    _new_round(play)
    hand_on(play)


def give_turn(play: Play, who: str) -> None:
    """Let a combatant cut in now, as after a delay. Whoever had the turn keeps their place, just behind."""
    encounter = running(play)
    if who == encounter.turn:
        raise Refused(f"It is already {play[who].name}'s turn.")
    if encounter.turn:
        taken = member(play, encounter.turn).turns_taken
        _place(play, who, encounter.turn)
        put_combatants(play, [evolve(member(play, who), turns_taken=taken)])
    play.put_encounter(evolve(opened(play), turn=who))
    play.say("action", f"{play[who].name} acts now", [who])
    play.rules.begin_turn(play, who)


def delay(play: Play, after: str = "") -> None:
    """The active combatant waits until after another, or until the end of the order."""
    encounter = running(play)
    who, order = encounter.turn, [each.id for each in encounter.combatants]
    standing = [each for each in order[order.index(who) + 1 :] if not play.rules.is_out(play[each])] if who else []
    after = after or (standing or order)[-1]
    if not who or after not in order[order.index(who) + 1 :]:
        raise Refused("Nobody is left to wait for in this round.")
    _place(play, who, next(iter(order[order.index(after) + 1 :]), None))
    end_moment(play, who)
    play.say("action", f"{play[who].name} delays", [who])
    hand_on(play)


def end_fight(play: Play) -> None:
    encounter = running(play)
    standing = [each for each in encounter.combatants if not play.rules.is_out(play[each.id])]
    free = [each for each in standing if not (each.hidden or play[each.id].captor)]
    for each in encounter.combatants:
        conditions.end_scene(play, each.id)
        end_moment(play, each.id)
        _let_go(play, each.id)
        _stand_down(play, each.id)
    _tell_hidden(play, standing, "still hidden")
    for each in standing:
        _gather_weapons(play, each.id)
    _pass_round(play)
    # Poison or fire may drop someone in the round's last seconds.
    seen = {each.side for each in free if not play.rules.track.down(play[each.id])}
    result = f"Left standing: {seen.pop()}" if len(seen) == 1 and len(encounter.sides) > 1 else ""
    play.put_encounter(evolve(opened(play), finished=True, turn=""))
    play.say("outcome", f"{encounter.name} ends after {count(encounter.round, 'round')}", result=result)
    if play.narrate:
        for each in encounter.combatants:
            play.record_state(each.id)


def _stand_down(play: Play, who: str) -> None:
    """A poison that was chosen for one fight is not carried into the next, and nor is a distance."""
    if last := play[who].last_attack:
        last = evolve(last, values=without(last.values, "poison")).unplaced()
        play.put(evolve(play[who], last_attack=last))


def _gather_weapons(play: Play, who: str) -> None:
    """A player character who is free to would not leave them lying."""
    character = play[who]
    dropped = [each.name for each in character.gear if each.dropped]
    if dropped and character.role == "player" and not character.captor:
        play.put(evolve(character, gear=tuple(evolve(each, dropped=False) for each in character.gear)))
        play.say("action", f"{character.name} picks up {listing(dropped)}", [who])


def _let_go(play: Play, who: str) -> None:
    """A struggle ends with the fight, but a captive stays held."""
    if captor := play[who].captor:
        play.say("condition", f"{play[captor].name} keeps hold of {play[who].name}", (captor, who))
        return
    for other in conditions.partners(play[who]):
        if play[other].captor != who:
            play.say("action", f"{play[who].name} and {play[other].name} stop struggling", (who, other))
            conditions.part(play, who, other)
    for each in play[who].conditions:
        if each.other and each.other not in conditions.partners(play[who]):
            conditions.part(play, who, each.other)


def _pass_round(play: Play) -> None:
    play.stepping = True
    clock.advance(play, play.rules.round_seconds)
    play.stepping = False


def end_moment(play: Play, who: str) -> None:
    if (turn := play[who].turn).simultaneous is not None:
        play.put_turn(who, evolve(turn, simultaneous=None))


def _finish_turn(play: Play, who: str) -> None:
    encounter = opened(play)
    combatants = [evolve(c, turns_taken=c.turns_taken + 1) if c.id == who else c for c in encounter.combatants]
    play.put_encounter(evolve(encounter, combatants=tuple(combatants)))
    end_moment(play, who)


def _up_next(play: Play) -> Combatant | None:
    later = None
    for each in opened(play).combatants:
        if not each.turns_taken:
            return each
    for each in opened(play).combatants:
        if each.turns_taken < play.rules.passes(play[each.id], play.now) and (
            not later or each.turns_taken < later.turns_taken
        ):
            later = each
    return later


def hand_on(play: Play, scores: Scores = None, *, may_turn: bool = True) -> None:
    """Give the turn to whoever is next and able. If the round `may_turn`, start a new one when need be."""
    while True:
        combatant = _up_next(play)
        if combatant is None:
            if not may_turn or not opened(play).combatants:
                play.put_encounter(evolve(opened(play), turn=""))
                return
            _new_round(play, scores)
            may_turn = False
            continue
        who = combatant.id
        play.put_encounter(evolve(opened(play), turn=who))
        conditions.reach_point(play, (combatant.turns_taken, combatant.rank))
        play.rules.begin_turn(play, who)
        if not (acting.hindrance(play, who, physical=False) or play[who].condition("Surrendered")):
            _begin_turn(play, combatant)
            return
        _finish_turn(play, who)


def _begin_turn(play: Play, combatant: Combatant) -> None:
    if combatant.turns_taken:
        # Actions left over from an earlier pass are gone.
        turn = play.turn(combatant.id)
        play.put_turn(combatant.id, evolve(turn, used=combatant.turns_taken * play.rules.actions))
    _share_moment(play, combatant)


def _share_moment(play: Play, combatant: Combatant) -> None:
    """Those who are tied with the one who acts will act as they now stand."""
    if play.rules.ties_are_simultaneous:
        for each in opened(play).combatants:
            if each.rank == combatant.rank and each.turns_taken == combatant.turns_taken and each is not combatant:
                character, turn = play[each.id], play.turn(each.id)
                if turn.simultaneous is None and not play.rules.track.down(character):
                    play.put_turn(each.id, evolve(turn, simultaneous=play.rules.track.penalty(character)))


def _new_round(play: Play, scores: Scores = None) -> None:
    encounter, heading = opened(play), len(play.events)
    play.put_encounter(evolve(encounter, round=encounter.round + 1, turn=""))
    _pass_round(play)
    before = play.world.undone.order(opened(play))
    renewed = (initiative.renewed(play, each, scores, before.get(each.id)) for each in encounter.combatants)
    put_combatants(play, [evolve(each, turns_taken=0) for each in renewed])
    if play.log:
        order = _order(play) if play.rules.initiative_each_round else ""
        play.say("round", f"Round {encounter.round + 1}", figures=order)
        # The heading needs the new order, but belongs above what the clock brought.
        play.events.insert(heading, play.events.pop())
