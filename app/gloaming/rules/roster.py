"""Making encounters, and putting characters into them."""

import itertools
from collections.abc import Iterable, Sequence

from gloaming.rules import acting, cast, conditions, initiative, limits, turns
from gloaming.rules.character import Character
from gloaming.rules.encounter import FOES, PARTY, Encounter
from gloaming.rules.events import EventKind
from gloaming.rules.fields import checked_name
from gloaming.rules.items import WEAPONS
from gloaming.rules.play import Play
from gloaming.rules.values import Refused, evolve
from gloaming.rules.wording import listing

FLED = ", fled"


def _encounter(play: Play, id: str) -> Encounter:
    found = next((each for each in play.encounters() if each.id == id), None)
    if found is None:
        raise Refused("That encounter is no longer in the campaign.")
    return found


def _open(play: Play, encounter: Encounter | None) -> None:
    play.chronicle = evolve(play.chronicle, encounter=encounter.id if encounter else "")
    play.encounter = encounter


def new_encounter(play: Play, name: str = "") -> str:
    """Make one beside the others, and open it."""
    taken = {each.name for each in play.encounters()}
    name = name or next(name for n in itertools.count(len(taken) + 1) if (name := f"Encounter {n}") not in taken)
    encounter = Encounter(play.new_id(), checked_name(name))
    play.put_encounter(encounter)
    _open(play, encounter)
    play.say("setup", f"New encounter: {encounter.name}", private=True)
    return encounter.id


def open_encounter(play: Play, id: str) -> None:
    _open(play, encounter := _encounter(play, id))
    play.say("setup", f"{encounter.name} is on the Table", private=True)


def rename_encounter(play: Play, id: str, name: str) -> None:
    encounter = _encounter(play, id)
    play.put_encounter(evolve(encounter, name=checked_name(name)))
    play.say("setup", f"{encounter.name} is renamed {checked_name(name)}", private=True)


def delete_encounter(play: Play, id: str) -> None:
    encounter = _encounter(play, id)
    play.changes["encounter", id] = None
    if id == play.chronicle.encounter:
        _open(play, max(play.encounters(), key=lambda each: each.id, default=None))
    play.say("setup", f"{encounter.name} is deleted", private=True)
    ids = [each.id for each in encounter.combatants]
    _stand_down(play, encounter, ids)
    _dismiss_extras(play, ids)


def add(play: Play, ids: Sequence[str], side: str = "", copies: int = 1) -> list[str]:
    """Put characters in the open encounter, making one if there is none. A template makes numbered copies.

    Without a side, player characters join the party and all others the foes. Returns who joined.
    """
    if play.encounter is None:
        new_encounter(play)
    if not 1 <= copies <= limits.COMBATANTS:
        raise Refused(f"Add from 1 to {limits.COMBATANTS} copies.")
    joining: list[str] = []
    for who in dict.fromkeys(ids):
        if play[who].role == "template":
            joining += _copies(play, play[who], copies)
        elif not turns.opened(play).combatant(who):
            joining.append(who)
    if not joining:
        raise Refused(f"Already in this encounter: {listing(play[who].name for who in ids) or 'nobody was chosen'}.")
    encounter = turns.opened(play)
    if len(encounter.combatants) + len(joining) > limits.COMBATANTS:
        raise Refused(f"An encounter can hold {limits.COMBATANTS} combatants at most.")
    newcomers = [
        initiative.unrolled(who, checked_name(side or (PARTY if play[who].role == "player" else FOES)))
        for who in joining
    ]
    if encounter.running:
        # Whoever's place in the order has already gone by waits for the next round.
        passes, rank = encounter.point or (0, float("-inf"))
        newcomers = [initiative.rolled(play, each) for each in newcomers]
        newcomers = [evolve(each, turns_taken=passes + (each.rank < rank)) for each in newcomers]
    turns.put_combatants(play, newcomers)
    names = listing(play[who].name for who in joining)
    # Private even in mid-fight: the Storyteller may hide a newcomer next.
    kind: EventKind = "action" if encounter.running else "setup"
    play.say(kind, f"{names} {'joins' if len(joining) == 1 else 'join'} {encounter.name}", joining, private=True)
    return joining


def _names_in_use(play: Play) -> set[str]:
    """An extra's number is free again once its encounter is over and a later session has begun."""
    over = [each for each in play.encounters() if each.finished and each.id != play.chronicle.encounter]
    past = {each.id for encounter in over for each in encounter.combatants if each.id < play.chronicle.session}
    past -= {each.id for each in turns.opened(play).combatants}
    return {each.name for each in play.cast() if each.role != "extra" or each.id not in past}


def _copies(play: Play, template: Character, copies: int) -> list[str]:
    taken, ids = _names_in_use(play), []
    names = (name for n in itertools.count(1) if (name := f"{template.name[: limits.NAME - 6]} {n}") not in taken)
    for name in itertools.islice(names, copies):
        ids.append(play.put(evolve(template, id=play.new_id(), name=name, role="extra", template=template.id)).id)
        play.rules.settle(play, ids[-1])
    return ids


def add_throwaway(play: Play, name: str, pool: int, side: str = "", copies: int = 1, weapon: str = "") -> list[str]:
    """A foe with no sheet to speak of: one pool for every action, and ordinary traits for the rest."""
    if not 1 <= copies <= limits.COMBATANTS:
        raise Refused(f"Add from 1 to {limits.COMBATANTS} copies.")
    if play.encounter is None:
        new_encounter(play)
    gear = (play.find(weapon, WEAPONS),) if weapon else ()
    model = cast.checked_character(play.rules, Character("", name, "extra", overrides={"pool": pool}, gear=gear))
    if copies == 1 and model.name not in _names_in_use(play):
        return add(play, [play.put(evolve(model, id=play.new_id())).id], side)
    return add(play, _copies(play, model, copies), side)


def remove(play: Play, ids: Sequence[str]) -> None:
    """Take combatants out of the open encounter. The turn moves only if it was theirs."""
    names = listing(play[turns.member(play, who).id].name for who in ids)
    kind: EventKind = "action" if turns.opened(play).running else "setup"
    play.say(kind, f"{names} {'leaves' if len(ids) == 1 else 'leave'} {turns.opened(play).name}", ids, private=True)
    _take_out(play, ids)


def flee(play: Play, ids: Sequence[str]) -> None:
    """As `remove`, but it is part of the story. Those who cannot run stay."""
    ids = _give_up(play, ids, "flee", physical=True)
    for who in ids:
        conditions.release(play, who)
        conditions.end_scene(play, who)
        play.record_state(who, FLED)
    _take_out(play, ids)


def surrender(play: Play, ids: Sequence[str]) -> None:
    """They stay in the encounter, to be questioned or tended."""
    fighting = [who for who in ids if not play[who].condition("Surrendered")]
    if ids and not fighting:
        raise Refused(f"{play[ids[0]].name} has already surrendered.")
    ids = _give_up(play, fighting, "surrender", physical=False)
    for who in ids:
        conditions.add(play, who, conditions.of(play, "Surrendered"))
    if turns.opened(play).turn in ids:
        turns.hand_on(play, may_turn=False)


def _give_up(play: Play, ids: Sequence[str], verb: str, *, physical: bool) -> list[str]:
    """Returns those who could. The hidden get a line of their own, which players do not see."""
    turns.running(play)
    reasons = {who: acting.hindrance(play, turns.member(play, who).id, physical=physical) for who in ids}
    able = [who for who, reason in reasons.items() if not reason]
    # Copies in the order of their numbers, so that 10 comes after 9.
    able.sort(key=lambda who: (play[who].template, len(play[who].name), play[who].name) if play[who].template else ())
    if not able:
        raise Refused(f"Nobody chosen can {verb}. {next(iter(reasons.values()), '')}".rstrip())
    for seen in (True, False):
        if group := [who for who in able if play.is_on_stage(who) == seen]:
            for who in group:
                conditions.go_limp(play, who)
            play.say("action", f"{listing(play[who].name for who in group)} {verb}{'s' * (len(group) == 1)}", group)
    return able


def captives_elsewhere(play: Play) -> list[str]:
    """Those whom someone in the open encounter holds, and who are not in it themselves."""
    encounter = turns.opened(play)
    held = ((each.id, other) for each in encounter.combatants for other in conditions.partners(play[each.id]))
    return [other for who, other in held if play[other].captor == who and not encounter.combatant(other)]


def _take_out(play: Play, ids: Sequence[str]) -> None:
    for who in ids:
        conditions.release(play, who)
    _stand_down(play, turns.opened(play), ids)
    cast.withdraw(play, turns.opened(play), ids)
    _dismiss_extras(play, ids)


def _stand_down(play: Play, encounter: Encounter, ids: Iterable[str]) -> None:
    """For those who will not be there when its fight ends."""
    for who in ids if encounter.running else ():
        conditions.end_scene(play, who)
        turns.end_moment(play, who)


def _dismiss_extras(play: Play, ids: Iterable[str]) -> None:
    extras = [who for who in ids if play[who].role == "extra"]
    placed = {each.id for encounter in play.encounters() for each in encounter.combatants} if extras else set()
    for who in extras:
        if who not in placed:
            cast.forget(play, who)


def set_side(play: Play, ids: Sequence[str], side: str) -> None:
    turns.put_combatants(play, [evolve(turns.member(play, who), side=checked_name(side)) for who in ids])
    play.say("setup", f"Now on the side of {side}: {listing(play[who].name for who in ids)}", ids, private=True)


def set_hidden(play: Play, ids: Sequence[str], hidden: bool) -> None:
    revealed = [who for who in ids if play.is_hidden(who) and not hidden]
    turns.put_combatants(play, [evolve(turns.member(play, who), hidden=hidden) for who in ids])
    if revealed and turns.opened(play).running:
        names = listing(play[who].name for who in revealed)
        play.say("action", f"{names} {'comes' if len(revealed) == 1 else 'come'} into view", revealed)
        return
    told = "Hidden from the players" if hidden else "Shown to the players"
    play.say("setup", f"{told}: {listing(play[who].name for who in ids)}", ids, private=True)
