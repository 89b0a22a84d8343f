import type { Entry } from '@/history/log'
import type { GameEvent, Moved, Rules, Snapshot, Step } from '@/protocol'
import { nameAt } from '@/words/names'
import { say, type Sentence } from '@/words/sentence'
import { declared, usualDeck } from './layout'
import { amountOf, briefName, pieceOf } from './pieces'
import { formatValue, labelOf } from './wording'

const MOST_NAMED = 8

type Declared = NonNullable<ReturnType<typeof declared<Rules['stacks' | 'variables'][number]>>>

function nameOf({ rule, owner }: Declared, { seats }: Snapshot, speaker: number | null = null): Sentence {
  const label = labelOf(rule)
  return owner === null || owner === speaker ? [label] : say`${nameAt(seats, owner)}’s ${label}`
}

function namePieces(rules: Rules, stack: string | null, steps: Step[], before: Snapshot): string {
  const rule = declared(rules.stacks, stack)?.rule
  const usual = rule && usualDeck(rules, rule, before)
  const pieces = steps.map(({ source, target }) =>
    pieceOf(rules.decks, target?.face ? target : (source ?? target), usual),
  )
  const names = pieces.map(briefName)
  if (pieces.some(({ face }) => face === null)) return amountOf(pieces.length, pieces[0]!.shape)
  if (pieces[0]!.shape === 'token' && names.every((name) => name === names[0])) return `${names.length} ${names[0]}`
  return names.length > MOST_NAMED ? amountOf(pieces.length, pieces[0]!.shape) : names.join(', ')
}

function isOpen(rules: Rules, stack: string | null, side: string | undefined): boolean {
  const rule = declared(rules.stacks, stack)?.rule
  return side ? side !== 'down' : rule?.others === 'faces' && (!rule.per_seat || rule.owner === 'faces')
}

/** Whether the whole table sees faces that it did not see before. */
export function reveals(rules: Rules, event: GameEvent): boolean {
  if (event.type !== 'move' && event.type !== 'turn') return false
  const [from, to] = event.type === 'move' ? [event.source, event.target] : [event.stack, event.stack]
  if (!declared(rules.stacks, from)) return false
  return event.cards.some(({ source, target }) => !isOpen(rules, from, source?.side) && isOpen(rules, to, target?.side))
}

function movement(rules: Rules, event: Omit<Moved, 'type'>, before: Snapshot, shown: boolean): Sentence | null {
  const [from, to] = [declared(rules.stacks, event.source), declared(rules.stacks, event.target)]
  const what = namePieces(rules, to ? event.target : event.source, event.cards, before)
  if (!to) return from ? say`${nameOf(from, before)} lost ${what}` : null
  const giver = from?.owner ?? null
  const name = (seat: number) => nameAt(before.seats, seat)
  if (shown && giver === null) return say`${nameOf(to, before)}: ${what}`
  if (shown && giver !== null && giver === to.owner) return say`${name(giver)} showed ${what}`
  if (event.source === event.target) return null
  if (giver !== null) return say`${name(giver)} moved ${what} to ${nameOf(to, before, giver)}`
  const origin = from ? say` from ${nameOf(from, before)}` : []
  if (to.owner !== null) return say`${name(to.owner)} got ${what}${origin}`
  return say`${nameOf(to, before)} got ${what}${origin}`
}

function change(rules: Rules, event: GameEvent, before: Snapshot): Sentence | null {
  switch (event.type) {
    case 'move':
      return movement(rules, event, before, reveals(rules, event))
    case 'turn':
      return movement(rules, { ...event, source: event.stack, target: event.stack }, before, reveals(rules, event))
    case 'shuffle': {
      const stack = declared(rules.stacks, event.stack)
      return stack ? say`${nameOf(stack, before)} was shuffled` : null
    }
    case 'state': {
      const stack = declared(rules.stacks, event.stack)
      const news = event.rolled ? 'rolled' : event.path.join(' ')
      return stack ? say`${nameOf(stack, before)}: ${news} ${formatValue(event.value)}` : null
    }
    case 'set': {
      const [name, ...within] = event.path
      const variable = declared(rules.variables, String(name))
      if (!variable || variable.rule.label === '') return null
      const part = within.map((key) => (typeof key === 'number' ? key + 1 : key)).join(', ')
      const value = formatValue(event.value, String(within.at(-1) ?? variable.rule.name), before.seats)
      return say`${nameOf(variable, before)}${part && ` (${part})`}: ${value}`
    }
    default:
      return null
  }
}

const CHANGES = ['move', 'turn', 'shuffle', 'state', 'set']
const speaks = (event: GameEvent) => event.type === 'announce' && Boolean(event.text)

/**
 * The log's line for a change on the table. While dealing, and where the game announces a move in its own words, only
 * revealed faces get a line.
 */
export function describeChange(rules: Rules, event: GameEvent, before: Snapshot, together: GameEvent[]) {
  if (event.type === 'acted' && event.seat !== null) {
    const who = nameAt(before.seats, event.seat)
    const namesSomeone = (other: GameEvent) => change(rules, other, before)?.some((part) => typeof part !== 'string')
    return together.some((other) => speaks(other) || namesSomeone(other)) ? null : say`${who} made a move`
  }
  if (!CHANGES.includes(event.type)) return undefined
  const quiet = together.some((other) => speaks(other) || other.type === 'status')
  // The name of a piece, without its square, says nothing of a board.
  const isOnBoard = event.type === 'turn' && declared(rules.stacks, event.stack)?.rule.board
  return quiet && (isOnBoard || !reveals(rules, event)) ? null : change(rules, event, before)
}

/**
 * The lines of the newest move. When seats move at once, the outcome of a round is followed straight away by
 * somebody's next move, so an announcement from the last round of moves stays above it.
 */
export function lastMoves(entries: Entry[], seats: number): Entry[][] {
  const ofPlay = entries.filter(({ type }) => type === 'announce' || type === 'acted' || CHANGES.includes(type))
  const versions = [...new Set(ofPlay.map(({ version }) => version))].slice(-seats)
  const moves = versions.map((each) => ofPlay.filter(({ version }) => version === each))
  const announced = moves.findLast((lines) => lines.some(({ type }) => type === 'announce'))
  return moves.filter((lines) => lines === announced || lines === moves.at(-1))
}
