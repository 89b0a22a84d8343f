import { shortName } from '@/cards/faces'
import type { Pin, Screen } from '@/games/screen'
import { nameAt } from '@/words/names'
import { counted, say } from '@/words/sentence'
import { type Play, stackOf, varsOf } from './model/deal'
import { membersOf, playSentence } from './model/wording'
import ZingTable from './ZingTable.vue'

interface Announced extends Play {
  number: number
  side: number
  cards: number
  totals: [number, number]
}

const LINGER_MS: Record<string, number> = { capture: 350, zing: 900, jack: 500, leftovers: 500, scored: 1500 }
const DEALING_HASTE = 2.5

const PINS: Pin[] = [
  { at: '[data-stack="hand.0"]', text: 'Your hand. Tap a card to play it on the pile.' },
  {
    at: '[data-stack="pile"] [data-card]',
    text: 'The pile. A card of the same rank as the top one takes it all, and so does a jack.',
  },
  { at: '[data-stack="stock"]', text: 'The stock. New hands are dealt from it when all are empty.' },
  {
    at: '[data-stack="won.0"]',
    text: 'Your side’s cards. They are scored at the end of the deal. A card that sticks out marks a Zing.',
  },
  { at: '.score', text: 'The score. Tap it for the points of each deal.' },
]

export default {
  table: ZingTable,
  pins: PINS,

  describe(event, { seats }) {
    if (event.type !== 'announce') return undefined
    const data = event.data as unknown as Announced
    switch (event.name) {
      case 'play':
        return playSentence(data, seats)
      case 'deal':
        return say`Deal ${data.number}: ${nameAt(seats, data.seat)} dealt`
      case 'jack':
        return say`${shortName(data.card)} was on top, so it went under the stock`
      case 'leftovers':
        return say`${membersOf(seats, data.side)} took the ${counted(data.cards, 'card')} left over`
      case 'scored': {
        const share = (side: 0 | 1) => say`${data.totals[side]} for ${membersOf(seats, side)}`
        return say`Deal ${data.number} scored ${share(0)}, ${share(1)}`
      }
      default:
        return undefined
    }
  },

  describeMove: ({ action }) => say`Play ${shortName(String(action.card))}`,

  prompt({ active: [seat], you, seats }) {
    if (seat === undefined) return undefined
    return seat === you.seat ? say`Your turn: play a card` : say`Waiting for ${nameAt(seats, seat)} to play a card`
  },

  explain({ reason }, snapshot) {
    if (reason !== 'played') return undefined
    const { score, sheet } = varsOf(snapshot)
    return say`${Math.max(...score)} to ${Math.min(...score)} after ${counted(sheet.length, 'deal')}.`
  },

  secrets(snapshot) {
    const faces = stackOf(snapshot, 'stock').cards.flatMap(({ face }) => (face ? shortName(face) : []))
    return [{ title: say`The stock, from the top`, items: faces.reverse() }]
  },

  course(end) {
    const sides = [0, 1].map((side) => end.seats.flatMap(({ seat }) => (seat % 2 === side ? seat : [])))
    // Points come only at the end of a deal, so they say nothing of how a single one went.
    return end.options.target === 0 || !varsOf(end).sheet.length
      ? { title: 'Cards taken', sides, value: (snapshot, seat) => stackOf(snapshot, `won.${seat % 2}`).count }
      : { title: 'Points', sides, value: (snapshot, seat) => varsOf(snapshot).score[seat % 2] ?? 0 }
  },

  captures: (event) => event.type === 'announce' && (Boolean(event.data.took) || event.name === 'leftovers'),

  linger(event) {
    if (event.type !== 'announce') return undefined
    const { zing, took } = event.data
    return LINGER_MS[zing ? 'zing' : took ? 'capture' : event.name]
  },

  haste(event) {
    if (event.type !== 'move') return undefined
    const gathered = event.target === 'stock' && event.source !== 'pile'
    return gathered || event.target?.startsWith('hand.') ? DEALING_HASTE : undefined
  },
} satisfies Screen
