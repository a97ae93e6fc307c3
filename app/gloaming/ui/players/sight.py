"""All that the players may see of the Table. Their screen is drawn from this and nothing else."""

from typing import NamedTuple

from gloaming.rules.describe import Badge
from gloaming.rules.encounter import PARTY, Combatant, Encounter
from gloaming.rules.play import Play
from gloaming.rules.values import evolve
from gloaming.rules.world import World
from gloaming.ui.table.canvas import Token, tokens_of
from gloaming.ui.table.cards import Card, side_inks


class Sight(NamedTuple):
    title: str
    subtitle: str
    cards: list[Card]
    tokens: list[Token]
    map_image: str = ""
    map_width: float = 0.0
    encounter: str = ""


def players_sight(world: World, last: Sight | None = None) -> Sight:
    """An encounter that has not begun is still the Storyteller's secret: until then, only the party shows."""
    play, encounter = Play(world), world.encounter
    if encounter is None or not encounter.round:
        party = sorted(
            (each for each in world.characters.values() if each.role == "player"), key=lambda each: each.name
        )
        cards = [_card(play, Combatant(each.id, PARTY), "ally", False) for each in party if play.is_open(each.id)]
        return Sight(world.chronicle.name, "", cards, [])
    seen = [each for each in encounter.combatants if play.is_on_stage(each.id)]
    inks, turn = side_inks(seen), _apparent_turn(play, encounter)
    cards = [_card(play, each, inks[each.side], each.id == turn) for each in seen]
    subtitle = f"Round {encounter.round}" if encounter.running else "The fight is over"
    tokens = tokens_of(cards, seen)
    if encounter.finished and last and last.encounter == encounter.id:
        # Foes stay as they were last seen: what becomes of them afterwards may be secret.
        left = {each.id for each in encounter.combatants if each.place and not each.hidden} - {c.id for c in cards}
        tokens = [*(each._replace(active=False) for each in last.tokens if each.id in left), *tokens]
    return Sight(encounter.name, subtitle, cards, tokens, encounter.map_image, encounter.map_width, encounter.id)


def _apparent_turn(play: Play, encounter: Encounter) -> str:
    """A gap in the order would give a hidden combatant away, so their turn is shown as a neighbour's."""
    if not encounter.turn or play.is_on_stage(encounter.turn):
        return encounter.turn
    able = [c for c in encounter.combatants if play.is_on_stage(c.id) and not play.rules.is_out(play[c.id])]
    acted = [each for each in able if each.turns_taken]
    return max(reversed(acted), key=lambda each: each.turns_taken).id if acted else able[0].id if able else ""


def _card(play: Play, combatant: Combatant, ink: str, active: bool) -> Card:
    # A poison or a condition may have come from a secret roll, so only the marks on the track are shown.
    character, track = evolve(play[combatant.id], courses=()), play.rules.track
    down = track.down(character)
    word = Badge(track.word(character).capitalize(), "harm" if down or any(character.wounds) else "plain")
    yielded = (Badge("Surrendered", "condition"),) if character.condition("Surrendered") and not down else ()
    card = Card(character.id, character.name, "", ink, active, down, badges=(word, *yielded))
    if not play.is_open(character.id):
        return card
    penalty = 0 if character.dead else track.penalty(evolve(character, conditions=()))
    return card._replace(boxes=tuple(track.boxes(character)), penalty=penalty, badges=(word,) if down else yielded)
