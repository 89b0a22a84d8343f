"""A War that never ends: a player who is running short is given cards from the other deck."""

from dataclasses import replace

from facedown.games import war
from facedown.kit import Phase


class PlayTurn(war.PlayTurn):
    def resolve(self, table, seat):
        for each in table.seats:
            if table.count(f"deck.{each}") < 12 and table.phase != "war":
                table.move(f"deck.{table.after(each)}", 14).under(f"deck.{each}")
        super().resolve(table, seat)


endless = replace(
    war.war, kind="endless_war", phases=[Phase(phase.name, [PlayTurn]) for phase in war.war.phases], max_steps=10**6
)
