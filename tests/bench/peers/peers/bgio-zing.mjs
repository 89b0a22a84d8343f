// Two-seat Zing for boardgame.io. `playerView` hides the stock, the cards that were won, and the other hand.
import { INVALID_MOVE } from 'boardgame.io/dist/cjs/core.js'
import { captures, dearestFirst, isJack, newDeck, reckon, winnerOf, zingPoints } from './zing-cards.mjs'

const SEATS = [0, 1]

function dealHands({ stock, hands, dealer }) {
  for (const seat of [1 - dealer, dealer, 1 - dealer, dealer]) hands[seat].push(...stock.splice(-2))
}

// `peeking` is how many cards at the bottom of the stock are shown.
function newDeal(dealer, random) {
  const stock = random.Shuffle(newDeck())
  const deal = { dealer, stock, peeking: 1, hands: [[], []], won: [[], []], markers: [[], []], lastCapture: null }
  dealHands(deal)
  deal.pile = stock.splice(-4)
  while (isJack(deal.pile.at(-1))) {
    stock.unshift(deal.pile.pop())
    deal.peeking++
    deal.pile.push(stock.pop())
  }
  return deal
}

function finishDeal(G, random) {
  if (G.lastCapture !== null) G.won[G.lastCapture].push(...G.pile.splice(0))
  const line = SEATS.map((seat) => reckon(G.won[seat], G.won[1 - seat], G.markers[seat]))
  G.laidOpen = G.won.map(dearestFirst)
  G.sheet.push(line)
  for (const seat of SEATS) G.score[seat] += line[seat].total
  G.winner = winnerOf(G.score)
  if (G.winner < 0) Object.assign(G, newDeal(1 - G.dealer, random))
}

function play({ G, playerID, random, events }, card) {
  const seat = +playerID
  const at = G.hands[seat].indexOf(card)
  if (at < 0) return INVALID_MOVE
  const took = captures(card, G.pile) ? G.pile.length + 1 : 0
  G.lastPlay = { seat, card, took, zing: zingPoints(card, G.pile) }
  G.hands[seat].splice(at, 1)
  G.pile.push(card)
  if (G.lastPlay.zing) G.markers[seat].push(card)
  if (took) {
    G.won[seat].push(...G.pile.splice(0))
    G.lastCapture = seat
  }
  if (G.hands.some((hand) => hand.length)) return void events.endTurn()
  if (G.stock.length) dealHands(G)
  else finishDeal(G, random)
  events.endTurn({ next: String(1 - G.dealer) })
}

export const Zing = {
  name: 'zing',
  minPlayers: 2,
  maxPlayers: 2,
  disableUndo: true,
  setup: ({ random }) => ({
    ...newDeal(0, random),
    lastPlay: null,
    laidOpen: null,
    sheet: [],
    score: [0, 0],
    winner: -1,
  }),
  turn: { order: { first: () => 1, next: ({ ctx }) => 1 - ctx.playOrderPos } },
  moves: { play: { move: play, client: false } },
  endIf: ({ G }) => (G.winner >= 0 ? { winner: String(G.winner) } : undefined),
  playerView: ({ G: { stock, peeking, hands, won, ...rest }, playerID }) => ({
    ...rest,
    stock: { count: stock.length, peeking: stock.slice(0, peeking) },
    hand: hands[playerID] ?? [],
    handCounts: hands.map((hand) => hand.length),
    wonCounts: won.map((cards) => cards.length),
  }),
}
