"""Collect gem tokens, spend them on cards, and reach 15 points. Every card you buy is a bonus of its colour, which
takes one off that colour in every later cost. On your turn, do one of three things.

Take tokens: three different colours, or two of one colour if the bank holds at least four of it. With fewer than three
colours left, take one of each, or just one. Gold is never taken this way.

Reserve a card, from the market or unseen from the top of a deck, and take a gold if there is one. You may hold three
reserved cards, and only you can buy them.

Buy a card, from the market or from your reserve. Pay its cost less your bonuses. A gold stands for any token.

If you can do none of these, you pass. Afterwards, if you hold more than ten tokens, return any down to ten. Then, if
your bonuses meet a noble's wishes, that noble visits you for 3 points; if several would, choose one.

Once anyone has 15 points, the round is finished so that all have had equally many turns. Most points wins, then fewest
cards bought; otherwise the win is shared. The game also ends when all pass in a row, or after 200 rounds.

At the table, a red number beside a cost is how many of that colour you still lack, and a tick means that you have
enough. Under each player's name, the upright tiles count their bonuses and the round chips their tokens.

Splendor was designed by Marc André and is published by Space Cowboys. This version is unofficial, and uses none of
their art.
"""

from facedown.games.splendor.actions import Buy, Discard, Noble, Pass, Reserve, Take
from facedown.games.splendor.bots import easy
from facedown.games.splendor.components import NOBLE_DECK, TIER_DECKS, TIERS, TOKEN_DECK
from facedown.games.splendor.holdings import points
from facedown.games.splendor.rounds import MOST_ROUNDS, SHOWN_PER_TIER, TOKENS_PER_COLOUR, setup
from facedown.games.splendor.thinking import chances, strong, warm_up
from facedown.kit import Game, Phase, Stack, Variable

splendor = Game(
    kind="splendor",
    title="Splendor",
    text=__doc__,
    seats=list(TOKENS_PER_COLOUR),
    decks=[*TIER_DECKS.values(), NOBLE_DECK, TOKEN_DECK],
    stacks=[
        *(Stack(f"deck.{tier}", everyone="count") for tier in TIERS),
        *(Stack(f"market.{tier}", everyone="faces", places=SHOWN_PER_TIER) for tier in TIERS),
        Stack("spare_nobles"),
        Stack("nobles", everyone="faces", places=max(TOKENS_PER_COLOUR) + 1),
        Stack("bank", everyone="faces"),
        Stack("tokens", per_seat=True, everyone="faces"),
        Stack("reserved", per_seat=True, everyone="order", owner="faces"),
        Stack("bought", per_seat=True, everyone="faces"),
        Stack("visitors", per_seat=True, everyone="faces"),
    ],
    variables=[
        Variable("round", 1, seen_by="everyone"),
        Variable("last_round", False, seen_by="everyone"),
        Variable("last_turn", {}, per_seat=True, seen_by="everyone"),
    ],
    setup=setup,
    phases=[Phase("turn", [Take, Reserve, Buy, Pass]), Phase("discard", [Discard]), Phase("noble", [Noble])],
    scores=lambda table: [points(table, seat) for seat in table.seats],
    # A turn is at most an action, a discard and the choice of a noble.
    max_steps=lambda view: MOST_ROUNDS * len(view.seats) * 3,
    away="stand_in",
    bots={"easy": easy, "strong": strong},
    chances=chances,
    warm_up=warm_up,
)
