"""Plays random hands in Hold'em and in pokerkit side by side.

At every step the two must ask the same seat, for the same call, with the same range of raises. After the hand they
must have the same chips. Where their rules differ on purpose, the hand is counted, and the comparison goes on.
"""

from collections import Counter
from random import Random

from pokerkit import Automation, NoLimitTexasHoldem

from facedown.kit import PLAYING_CARDS
from tests.games.holdem.hands import CALL, CHECK, FOLD, by_seat, deal, legal, raise_range, raise_to

SHORT_BLIND = "hands with a short big blind"
ODD_CHIPS = "hands whose odd chips go to other seats"
ONLY_THEY_REOPEN = "hands in which only pokerkit allows a raise after a short all-in"
ONLY_WE_REOPEN = "hands in which only Facedown allows a raise after a short all-in"
LAST_CHECK = "hands in which pokerkit asks the last seat with chips to check"
NO_DIFFERENCE = "hands with none of the differences"
DIFFERENCES = {SHORT_BLIND, ODD_CHIPS, ONLY_THEY_REOPEN, ONLY_WE_REOPEN, LAST_CHECK}
AUTOMATIC = (Automation.ANTE_POSTING, Automation.BLIND_OR_STRADDLE_POSTING, Automation.CHIPS_PULLING)


def compare(count, seed):
    counts = Counter()
    for number in range(count):
        hand = Hand(Random(f"{seed}/{number}"), players=2 + number % 8)
        try:
            hand.play()
        except AssertionError as error:
            error.add_note(f"In hand {number} of seed {seed}: chips {hand.chips}, order {hand.seats}, {hand.actions}")
            raise
        counts.update(hand.met if hand.met & DIFFERENCES else {*hand.met, NO_DIFFERENCE})
        counts.update({"hands compared to the last chip": 1, "decisions": len(hand.actions)})
    return counts


def spelled(cards):
    return "".join(card[:-1].replace("10", "T") + card[-1].lower() for card in cards)


class Hand:
    """One hand in both engines. pokerkit numbers its players from the seat after the button."""

    def __init__(self, random, players):
        self.random, self.met, self.actions, self.has_odd_chips = random, set(), [], False
        blind = random.choice([2, 6, 20, 50])
        depths = random.choice([[2, 5], [2, 5, 20, 100], [5, 20, 100], [100]])
        self.chips = [random.randint(1, blind * random.choice(depths)) for _ in range(players)]
        self.chips += [0] * random.choice([0, random.randint(0, 9 - players)])
        random.shuffle(self.chips)
        seats = [seat for seat, chips in enumerate(self.chips) if chips]
        first = random.randrange(players)
        self.seats = seats[first:] + seats[:first]
        self.folds, self.raises = random.choice([0.05, 0.3, 0.6]), random.choice([0.1, 0.3, 0.5])

        # A deck of few ranks makes the ties and the high hands that a whole deck rarely does.
        names = [face[:-1] for face in PLAYING_CARDS.faces[:13]]
        ranks = random.sample(names, random.choice([6, 13, 13]))
        cards = random.sample([face for face in PLAYING_CARDS.faces if face[:-1] in ranks], 5 + 2 * players)
        self.board = [cards.pop() for _ in range(5)]
        holes = [[cards.pop(), cards.pop()] if chips else [] for chips in self.chips]
        dealt = [" ".join(hole) for hole in holes], " ".join(self.board)
        self.ours = deal(self.chips, *dealt, button=self.seats[-1], big_blind=blind, hands=2)

        # pokerkit lets the others call a short big blind for less. So it is lent the rest, until the bets are in.
        stacks = [self.chips[seat] for seat in self.seats]
        self.big = 0 if players == 2 else 1
        self.loan = max(0, blind - stacks[self.big])
        stacks[self.big] += self.loan
        if self.loan:
            self.met.add(SHORT_BLIND)
        self.theirs = NoLimitTexasHoldem.create_state(AUTOMATIC, True, 0, (blind // 2, blind), blind, stacks, players)
        for index, seat in enumerate(self.seats):
            self.theirs.deal_hole(spelled(holes[seat]), index)
        self.blind, self.full_raise, self.facing_short_all_in, self.acted = blind, blind, set(), set()

    def play(self):
        theirs, due = self.theirs, None
        while theirs.status:
            if theirs.actor_index is not None:
                self.decide()
            elif theirs.can_collect_bets():
                theirs.bets[self.big] -= self.loan
                theirs.payoffs[self.big] += self.loan
                self.loan, self.full_raise, self.facing_short_all_in, self.acted = 0, self.blind, set(), set()
                theirs.collect_bets()
            elif theirs.can_burn_card("??"):
                theirs.burn_card("??")
                dealt = len(theirs.board_cards)
                theirs.deal_board(spelled(self.board[dealt : max(3, dealt + 1)]))
            elif theirs.can_show_or_muck_hole_cards():
                theirs.show_or_muck_hole_cards(True)
            elif theirs.can_kill_hand():
                due = due or self.chips_with_odd_ones_spread()
                theirs.kill_hand()
            else:
                due = due or self.chips_with_odd_ones_spread()
                theirs.push_chips()
        assert self.ours.result, "Facedown still asks a seat."
        last_hand = self.ours.table["last_hand"]
        assert last_hand["board"] == self.board[: len(theirs.board_cards)]
        chips = [last_hand["chips"][seat] for seat in self.seats]
        if chips != theirs.stacks:
            assert chips == due and self.has_odd_chips, (chips, theirs.stacks, due)
            self.met.add(ODD_CHIPS)

    def chips_with_odd_ones_spread(self):
        """Pays pokerkit's pots to pokerkit's best hands, but with one odd chip each, and not all for the first."""
        theirs = self.theirs
        chips, pots = list(theirs.stacks), list(theirs.pots)
        if sum(theirs.statuses) > 1:
            self.met |= {"showdowns", "showdowns with side pots"} if len(pots) > 1 else {"showdowns"}
            for pot in pots:
                hands = {index: theirs.get_hand(index, 0, 0) for index in pot.player_indices}
                winners = [index for index, hand in hands.items() if hand == max(hands.values())]
                for chip in range(pot.amount):
                    chips[winners[chip % len(winners)]] += 1
                self.has_odd_chips |= pot.amount % len(winners) > 0
                if len(winners) > 1:
                    self.met.add("showdowns with a split pot")
        return chips

    def decide(self):
        ours, theirs, index = self.ours, self.theirs, self.theirs.actor_index
        rivals = [each for each in theirs.player_indices if theirs.statuses[each] and each != index]
        bets = [bet - self.loan * (each == self.big) for each, bet in enumerate(theirs.bets)]
        if not any(theirs.stacks[each] or bets[each] > bets[index] for each in rivals):
            # If there is something to call, it is only the loan, and it comes back unmatched.
            assert self.loan or not theirs.checking_or_calling_amount
            self.met.add(SHORT_BLIND if theirs.checking_or_calling_amount else LAST_CHECK)
            theirs.check_or_call()
            return

        seat, to_call = self.seats[index], theirs.checking_or_calling_amount
        assert not ours.result and ours.table.active == (seat,)
        assert [by_seat(ours, "bet")[each] for each in self.seats] == bets
        assert [by_seat(ours, "chips")[each] for each in self.seats] == theirs.stacks
        assert ours.table["pot"] == sum(pot.amount for pot in theirs.pots)
        assert theirs.can_fold() == bool(to_call)
        assert [each for each in legal(ours) if isinstance(each, dict)] == ([FOLD, CALL] if to_call else [CHECK])
        amounts = self.raises_that_both_allow(index)

        if amounts and self.random.random() < self.raises:
            least, most = amounts
            small = self.random.randint(least, min(most, 2 * least))
            self.raise_in_both(self.random.choice([least, least, small, small, self.random.randint(least, most), most]))
        elif to_call and self.random.random() < self.folds:
            self.act(FOLD)
            theirs.fold()
        else:
            self.act(CALL if to_call else CHECK)
            theirs.check_or_call()
        self.acted.add(index)
        self.facing_short_all_in.discard(index)

    def raises_that_both_allow(self, index):
        ours, least = raise_range(self.ours), self.theirs.min_completion_betting_or_raising_to_amount
        theirs = least and (least, self.theirs.max_completion_betting_or_raising_to_amount)
        if ours == theirs:
            return ours
        assert not (ours and theirs) and index in self.facing_short_all_in, (ours, theirs)
        self.met.add(ONLY_WE_REOPEN if ours else ONLY_THEY_REOPEN)
        return None

    def raise_in_both(self, amount):
        growth = amount - max(self.theirs.bets)
        if growth < self.full_raise:
            self.facing_short_all_in |= self.acted
        self.full_raise = max(self.full_raise, growth)
        self.act(raise_to(amount))
        self.theirs.complete_bet_or_raise_to(amount)

    def act(self, action):
        self.actions.append(action.get("to", action["type"]))
        self.ours.act(action)
