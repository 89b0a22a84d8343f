// War for boardgame.io. A card is 0..51; its rank is card % 13.
const range = (n) => [...Array(n).keys()]

function playTurn({ G, random, events }) {
  const need = G.phase === 'WAR' ? 2 : 1
  const short = G.decks.findIndex((deck) => deck.length < need)
  if (short >= 0) return void (G.winner = 1 - short)
  if (G.phase !== 'WAR') G.table = []
  const ranks = G.decks.map((deck, seat) => {
    if (need === 2) G.table.push({ seat, card: deck.shift(), faceDown: true })
    const card = deck.shift()
    G.table.push({ seat, card, faceDown: false })
    return card % 13
  })
  if (ranks[0] === ranks[1]) return void (G.phase = 'WAR')
  const taker = ranks[0] > ranks[1] ? 0 : 1
  G.decks[taker].push(...random.Shuffle(G.table.map((c) => c.card)))
  G.phase = 'RESOLVED'
  G.taker = taker
  if (G.decks[1 - taker].length === 0) G.winner = taker
  else events.endTurn()
}

export const War = {
  name: 'war',
  minPlayers: 2,
  maxPlayers: 2,
  disableUndo: true,
  setup: ({ random }) => {
    const cards = random.Shuffle(range(52))
    return { decks: [cards.slice(0, 26), cards.slice(26)], table: [], phase: 'DRAW', taker: -1, winner: -1 }
  },
  moves: { playTurn: { move: playTurn, client: false } },
  endIf: ({ G }) => (G.winner >= 0 ? { winner: String(G.winner) } : undefined),
  playerView: ({ G: { decks, table, ...rest } }) => ({
    ...rest,
    counts: decks.map((deck) => deck.length),
    table: table.map((c) => (c.faceDown ? { ...c, card: -1 } : c)),
  }),
}
