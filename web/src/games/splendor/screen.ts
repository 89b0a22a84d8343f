import { useKinds } from '@/kinds/kinds'
import type { Result, Snapshot } from '@/protocol'
import type { Pin, Screen } from '@/games/screen'
import { nameAt } from '@/words/names'
import { counted, say, type Sentence } from '@/words/sentence'
import { moveWords } from './model/moveWords'
import { cardLabel, cardsIn, type Development } from './model/pieces'
import { STEP_PHRASES } from './model/turnSteps'
import SplendorTable from './SplendorTable.vue'

const MOST_TOKENS = 10
const LINGER_MS: Record<string, number> = { visited: 300, last_round: 900 }

function task(snapshot: Snapshot, seat: number): Sentence {
  const { phase, legal, you, seats } = snapshot
  const excess = counted(cardsIn(snapshot, `tokens.${seat}`).length - MOST_TOKENS, 'token')
  if (seat !== you.seat) {
    const doing = phase === 'discard' ? `return ${excess}` : phase === 'noble' ? 'choose a noble' : 'play'
    return say`Waiting for ${nameAt(seats, seat)} to ${doing}`
  }
  if (phase === 'discard') return say`Return ${excess}`
  if (phase === 'noble') return say`Choose a noble`
  const words = { take: 'take tokens', buy: 'buy', reserve: 'reserve', pass: 'you can only pass' }
  const choices = Object.entries(words).flatMap(([type, text]) =>
    legal.some((each) => each.type === type) ? text : [],
  )
  if (!choices.length) return say`Your turn`
  return say`Your turn: ${new Intl.ListFormat('en-GB', { type: 'disjunction' }).format(choices)}`
}

function tiebreak({ winners, scores }: Result, { seats }: Snapshot): string {
  const level = seats.filter(({ seat, resigned }) => !resigned && scores?.[seat] === scores?.[winners[0] ?? 0])
  if (winners.length > 1) return ' Points and cards bought were level.'
  return level.length > 1 ? ' Points were level, so fewest cards bought decided.' : ''
}

function pointsOf(snapshot: Snapshot, seat: number): number {
  const decks = useKinds().about(snapshot.kind)?.decks ?? []
  return [...cardsIn(snapshot, `bought.${seat}`), ...cardsIn(snapshot, `visitors.${seat}`)]
    .map(({ deck, face }) => decks.find(({ name }) => name === deck)?.values[face ?? '']?.points)
    .reduce<number>((sum, points) => sum + Number(points ?? 0), 0)
}

const PINS: Pin[] = [
  {
    at: '[data-stack="market.2"] [data-face]',
    text: 'A card to buy. Points and a bonus are at the top, and the cost is below. A red number is how many you still lack; a tick means that you have enough.',
  },
  {
    at: '[data-stack="bank"]',
    text: 'The bank. Tap tokens to take them. Gold comes with reserving a card, and pays for any colour.',
  },
  {
    at: '[data-stack="nobles"]',
    text: 'Nobles. One comes to you, with 3 points, once you have the bonuses that it shows.',
  },
  {
    at: '[data-stack="tokens.0"]',
    text: 'What you own. Upright tiles count your bonuses, which make every later card cheaper. Round chips are your tokens.',
  },
]

export default {
  table: SplendorTable,
  pins: PINS,

  describe(event, { seats }) {
    if (event.type !== 'announce') return undefined
    const phrase = STEP_PHRASES[event.name]
    return phrase && say`${nameAt(seats, event.data.seat as number)} ${phrase(event.data)}`
  },

  describeMove: ({ action }, before) => [moveWords(action, before)],

  prompt(snapshot) {
    const [seat] = snapshot.active
    if (seat === undefined) return undefined
    return say`${snapshot.table.vars.last_round ? 'Last round · ' : ''}${task(snapshot, seat)}`
  },

  explain(result, snapshot) {
    const { last_round, round } = snapshot.table.vars
    if (result.reason === 'move_limit')
      return say`The limit of ${round as number} rounds was reached.${tiebreak(result, snapshot)}`
    if (result.reason !== 'played') return undefined
    return say`${last_round ? 'The last round is over.' : 'Nobody could move.'}${tiebreak(result, snapshot)}`
  },

  secrets(snapshot) {
    const decks = useKinds().about(snapshot.kind)?.decks ?? []
    const items = [3, 2, 1].flatMap((tier) => {
      const top = cardsIn(snapshot, `deck.${tier}`).at(-1)
      const printed = decks.find(({ name }) => name === top?.deck)?.values[top?.face ?? '']
      return printed ? cardLabel(printed as unknown as Development) : []
    })
    return [{ title: say`On top of the decks`, items }]
  },

  course: () => ({ title: 'Points', value: pointsOf }),
  captures: (event) => event.type === 'announce' && ['bought', 'visited'].includes(event.name),
  linger: (event) => (event.type === 'announce' ? LINGER_MS[event.name] : undefined),
} satisfies Screen
