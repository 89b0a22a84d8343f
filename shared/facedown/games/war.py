"""Each player has half the deck, face down, and turns up the top card. The higher card takes both; aces are high.

A tie is a war: each lays one card face down and one face up, and the up cards decide the whole pile.

Take all the cards to win. A player with fewer than two cards for a war loses.
"""

from facedown.kit import BOX, PLAYING_CARDS, Action, Game, Phase, Stack, Table, Variable, rank


def setup(table: Table) -> None:
    table.shuffle(BOX)
    for seat in table.seats:
        table.move(BOX, 26).to(f"deck.{seat}")
    table.enter("draw")
    table.ask(0)


class PlayTurn(Action):
    """One step for both players."""

    def resolve(self, table: Table, seat: int) -> None:
        if table.phase == "war":
            able = [each for each in table.seats if table.count(f"deck.{each}") >= 2]
            if len(able) < 2:
                return table.end("insufficient_cards", winners=able or table.seats)
            for each in table.seats:
                table.move(f"deck.{each}").face_down().to(f"battle.{each}")
        elif table["last_battle"]:
            table.set("last_battle", None)

        for each in table.seats:
            table.move(f"deck.{each}").to(f"battle.{each}")
            table.announce("draw", seat=each, card=table.top(f"battle.{each}"))

        up = [table.top(f"battle.{each}") for each in table.seats]
        if rank(up[0]) == rank(up[1]):
            table.announce("war")
            table.enter("war")
            return table.ask(seat)

        winner = 0 if rank(up[0]) > rank(up[1]) else 1
        loser = table.after(winner)
        laid = table.count(f"battle.{winner}")
        table.set("last_battle", {"up": up, "down": laid // 2, "winner": winner})
        table.announce("resolved", winner=winner, cards=2 * laid)
        # Winner's cards first: returned in the order played, four deals in ten would never end.
        for each in (winner, loser):
            table.move_all(f"battle.{each}").under(f"deck.{winner}")
        table.enter("resolved")
        return table.ask(table.after(seat)) if table.count(f"deck.{loser}") else table.end()


war = Game(
    kind="war",
    title="War",
    text=__doc__,
    seats=[2],
    decks=[PLAYING_CARDS],
    stacks=[Stack("deck", per_seat=True, everyone="count"), Stack("battle", per_seat=True, everyone="faces")],
    variables=[Variable("last_battle", seen_by="everyone")],
    setup=setup,
    phases=[Phase("draw", [PlayTurn]), Phase("war", [PlayTurn]), Phase("resolved", [PlayTurn])],
    scores=lambda table: [table.count(f"deck.{seat}") for seat in table.seats],
    max_steps=5000,
    away="forfeit",
)
