import { shortName } from '@/cards/faces'
import type { Pin, Screen } from '@/games/screen'
import { nameAt } from '@/words/names'
import { losersOf } from '@/words/outcome'
import { say } from '@/words/sentence'
import WarTable from './WarTable.vue'

const LINGER_MS: Record<string, number> = { resolved: 550, war: 150 }

const PINS: Pin[] = [
  {
    at: '[data-stack="deck.0"]',
    text: 'Your deck. Nobody knows its order. The cards that you win go under it.',
  },
  {
    at: '[aria-label="Arena"]',
    text: 'The battle. Both top cards are turned up here, and the higher takes both. A tie starts a war.',
  },
  { at: '[aria-keyshortcuts="Space"]', text: 'Play turn is the only move. Auto-play presses it for you.' },
]

export default {
  table: WarTable,
  pins: PINS,
  choiceless: true,
  logTitle: 'Battle log',
  scoreUnit: 'card',
  leaving: 'Leaving forfeits the game at once.',

  describe(event, { seats }) {
    if (event.type !== 'announce') return undefined
    const { seat, card, winner, cards } = event.data as { seat: number; card: string; winner: number; cards: number }
    if (event.name === 'draw') return say`${nameAt(seats, seat)} drew ${shortName(card)}`
    if (event.name === 'war') return say`A tie: war!`
    if (event.name === 'resolved') return say`${nameAt(seats, winner)} took ${cards} cards`
    return undefined
  },

  prompt({ active: [seat], you, seats, phase }) {
    if (seat === undefined) return undefined
    const task = phase === 'war' ? 'lay one card down and one up' : 'turn up the top cards'
    return seat === you.seat ? say`Your turn: ${task}` : say`Waiting for ${nameAt(seats, seat)} to ${task}`
  },

  explain(result, { seats }) {
    const loser = result.winners.length === 1 ? losersOf(result, seats) : 'Both players'
    if (result.reason === 'played') return say`${loser} ran out of cards.`
    if (result.reason === 'insufficient_cards') return say`${loser} had too few cards to fight the war.`
    if (result.reason === 'move_limit') return say`The step limit was reached, so the decks were counted.`
    return undefined
  },

  secrets: ({ seats, table }) =>
    seats.map(({ seat }) => ({
      title: say`${nameAt(seats, seat)}’s deck, from the top`,
      items: table.stacks[`deck.${seat}`]?.cards.flatMap(({ face }) => (face ? shortName(face) : [])).reverse() ?? [],
    })),

  course: () => ({ title: 'Deck sizes', value: ({ table }, seat) => table.stacks[`deck.${seat}`]?.count ?? 0 }),
  captures: (event) => event.type === 'announce' && event.name === 'resolved',
  linger: (event) => (event.type === 'announce' ? LINGER_MS[event.name] : undefined),
} satisfies Screen
