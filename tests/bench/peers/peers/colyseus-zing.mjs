// Two-seat Zing for Colyseus. A hand is in its owner's `StateView` alone; the stock and the won cards are never sent.
import { Room } from '@colyseus/core'
import { schema, StateView } from '@colyseus/schema'
import { shuffle } from './shuffle.mjs'
import { captures, dearestFirst, isJack, newDeck, reckon, winnerOf, zingPoints } from './zing-cards.mjs'

const Play = schema({ seat: 'uint8', card: 'uint8', took: 'uint8', zing: 'uint8' })
const Line = schema({ cards: 'uint8', points: 'uint8', majority: 'uint8', zings: 'uint16', total: 'uint16' })
const Player = schema({
  // Keyed by card. When an array in a view is spliced, the client sometimes removes another element.
  hand: { map: 'uint8', view: true },
  handCount: 'uint8',
  wonCount: 'uint8',
  markers: ['uint8'],
  laidOpen: ['uint8'],
  sheet: [Line],
  score: 'uint16',
})
const State = schema({
  seq: 'uint32',
  active: 'uint8',
  dealer: 'uint8',
  lastCapture: 'int8',
  winner: 'int8',
  stockCount: 'uint8',
  peeking: ['uint8'],
  pile: ['uint8'],
  lastPlay: Play,
  players: [Player],
})

export class ZingRoom extends Room {
  maxClients = 2
  patchRate = 1000 // patches go out at once, below; this timer only ticks the room's clock
  seats = []

  onCreate() {
    this.state = new State({ seq: 0, dealer: 0, winner: -1 })
    this.state.players.push(new Player({ score: 0 }), new Player({ score: 0 }))
    this.startDeal(this.state)
    this.showCounts(this.state)
    this.onMessage('play', (client, card) => {
      const s = this.state
      if (this.seats.length < 2 || s.winner >= 0 || this.seats[s.active] !== client.sessionId) return
      if (!s.players[s.active].hand.has(String(card))) return
      this.play(s, s.active, card)
      this.showCounts(s)
      s.seq++
      this.broadcastPatch()
    })
  }

  onJoin(client) {
    client.view = new StateView()
    client.view.add(this.state.players[this.seats.length])
    if (this.seats.push(client.sessionId) === 2) this.lock()
  }

  onLeave(client) {
    if (this.state.winner < 0) this.state.winner = 1 - this.seats.indexOf(client.sessionId)
    this.broadcastPatch()
  }

  showCounts(s) {
    s.stockCount = this.stock.length
    if (s.peeking.length > s.stockCount) s.peeking.splice(s.stockCount)
    s.players.forEach((player, seat) => {
      player.handCount = player.hand.size
      player.wonCount = this.won[seat].length
    })
  }

  startDeal(s) {
    this.stock = shuffle(newDeck())
    this.won = [[], []]
    s.lastCapture = -1
    s.players.forEach((player) => player.markers.clear())
    this.dealHands(s)
    const pile = this.stock.splice(-4)
    let peeking = 1
    for (; isJack(pile.at(-1)); peeking++) {
      this.stock.unshift(pile.pop())
      pile.push(this.stock.pop())
    }
    s.pile.clear()
    s.pile.push(...pile)
    s.peeking.clear()
    s.peeking.push(...this.stock.slice(0, peeking))
  }

  dealHands(s) {
    s.active = 1 - s.dealer
    for (const seat of [s.active, s.dealer, s.active, s.dealer])
      for (const card of this.stock.splice(-2)) s.players[seat].hand.set(String(card), card)
  }

  play(s, seat, card) {
    const { hand, markers } = s.players[seat]
    const took = captures(card, s.pile) ? s.pile.length + 1 : 0
    s.lastPlay = new Play({ seat, card, took, zing: zingPoints(card, s.pile) })
    hand.delete(String(card))
    if (s.lastPlay.zing) markers.push(card)
    if (took) {
      this.won[seat].push(...s.pile, card)
      s.pile.clear()
      s.lastCapture = seat
    } else s.pile.push(card)
    if (s.players.some((player) => player.hand.size)) s.active = 1 - seat
    else if (this.stock.length) this.dealHands(s)
    else this.finishDeal(s)
  }

  finishDeal(s) {
    if (s.lastCapture >= 0) this.won[s.lastCapture].push(...s.pile)
    s.pile.clear()
    s.players.forEach((player, seat) => {
      const line = reckon(this.won[seat], this.won[1 - seat], [...player.markers])
      player.sheet.push(new Line(line))
      player.score += line.total
      player.laidOpen.clear()
      player.laidOpen.push(...dearestFirst(this.won[seat]))
    })
    s.winner = winnerOf(s.players.map((player) => player.score))
    if (s.winner >= 0) return
    s.dealer = 1 - s.dealer
    this.startDeal(s)
  }
}
