import type { Announced, GameEvent, Moved, Rules, Snapshot, Step } from '@/protocol'
import { nameAt } from '@/words/names'
import { counted, say, type Sentence, withArticle } from '@/words/sentence'
import { isolated } from '@/words/text'
import { declared, usualDeck } from './layout'
import { pieceOf } from './pieces'
import { faceOf, faceTitle, fill } from './templates'
import { formatValue, humanize, labelOf } from './wording'

const MOST_NAMED = 8
/** A variable that is drawn in another way, as a pointer say, would make no sense as a label and a value. */
const READ_AS_FIGURES = [undefined, 'number', 'chips', 'tokens']

type Declared = NonNullable<ReturnType<typeof declared<Rules['stacks' | 'variables'][number]>>>

function nameOf({ rule, owner }: Declared, { seats }: Snapshot, speaker: number | null = null): Sentence {
  const label = isolated(labelOf(rule) || humanize(rule.name))
  return owner === null || owner === speaker ? [label] : say`${nameAt(seats, owner)}’s ${label}`
}

const cardOf = ({ source, target }: Step) => (target?.face ? target : (source ?? target))

/** The pieces' faces, or else how many they are. */
function namePieces(rules: Rules, stack: string | null, steps: Step[], before: Snapshot): string[] {
  const rule = declared(rules.stacks, stack)?.rule
  const usual = rule && usualDeck(rules, rule, before)
  const cards = steps.map(cardOf)
  const { shape, noun } = pieceOf(rules, cards[0], usual)
  const amount = cards.length === 1 ? withArticle(noun) : counted(cards.length, noun)
  if (!cards.length || cards.some((card) => !card?.face)) return [amount]
  const names = cards.map((card) => faceTitle(rules, String(faceOf(card))))
  if (shape === 'token' && names.every((name) => name === names[0])) return [`${names.length} ${names[0]}`]
  return names.length > MOST_NAMED ? [amount] : names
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
    .map(isolated)
    .join(', ')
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
      return stack ? say`${nameOf(stack, before)}: ${news} ${isolated(formatValue(event.value))}` : null
    }
    case 'set': {
      const [name, ...within] = event.path
      const variable = declared(rules.variables, String(name))
      if (!variable || variable.rule.label === '') return null
      if (!READ_AS_FIGURES.includes(rules.look?.variables?.[variable.rule.name]?.draw)) return null
      const part = within.map((key) => (typeof key === 'number' ? key + 1 : key)).join(', ')
      const value = formatValue(event.value, String(within.at(-1) ?? variable.rule.name), before.seats)
      return say`${nameOf(variable, before)}${part && ` (${part})`}: ${isolated(value)}`
    }
    default:
      return null
  }
}

const CHANGES = ['move', 'turn', 'shuffle', 'state', 'set']

/** The look's template for an event. It is empty where the author wants no line. */
function templateOf({ look, stacks }: Rules, event: GameEvent): string | undefined {
  if (event.type === 'announce')
    return Object.hasOwn(look?.lines ?? {}, event.name) ? look!.lines![event.name] : undefined
  const lineOf = (stack: string | null) => look?.stacks?.[declared(stacks, stack)?.rule.name ?? '']?.line
  if (event.type === 'move') return lineOf(event.target)
  return event.type === 'turn' && lineOf(event.stack) === '' ? '' : undefined
}

/** Whether the author has words for this event. */
export const speaks = (rules: Rules, event: GameEvent) =>
  Boolean(templateOf(rules, event) ?? (event.type === 'announce' && (event.text || event.reveals)))

function announced(rules: Rules, event: Announced, before: Snapshot): Sentence | null | undefined {
  const { name, text, data } = event
  const scope = { rules, snapshot: before, values: data }
  const template = templateOf(rules, event) ?? (rules.look && text)
  if (template !== undefined) return template ? fill(template, scope) : null
  if (text || !event.reveals) return undefined
  const whose = typeof data.seat === 'number' ? fill(' ({seat})', scope) : []
  const value = isolated(formatValue(data.value ?? 'none', name, before.seats))
  return say`${isolated(humanize(name))}${whose}: ${value}`
}

function arrival(rules: Rules, event: Moved, template: string, before: Snapshot, together: GameEvent[]) {
  const at = together.indexOf(event)
  // Cards that only pass through are told where they come to rest.
  const goesOn = (other: GameEvent) => other.type === 'move' && other.source === event.target && speaks(rules, other)
  if (event.source === event.target || together.slice(at + 1).some(goesOn)) return null
  const actor = together.slice(0, at).findLast((other) => other.type === 'acted')?.seat ?? null
  const seat = declared(rules.stacks, event.target)?.owner ?? declared(rules.stacks, event.source)?.owner ?? actor
  const cards = namePieces(rules, event.target, event.cards, before)
  return fill(template, { rules, snapshot: before, values: { seat, cards } })
}

/** Whether an announcement of the same update has all the faces that this event shows. */
function isToldAlready(event: GameEvent, together: GameEvent[], rules: Rules): boolean {
  const told = together.flatMap((other) =>
    other.type === 'announce' && speaks(rules, other) ? Object.values(other.data).flat() : [],
  )
  return 'cards' in event && event.type !== 'shuffle' && event.cards.every((step) => told.includes(cardOf(step)?.face))
}

/**
 * The log's line for an event, where the general wording will not do. While dealing, and where the game tells a move in
 * its own words, only faces that it does not name get a line of ours.
 */
export function describeChange(rules: Rules, event: GameEvent, before: Snapshot, together: GameEvent[]) {
  if (event.type === 'announce') return announced(rules, event, before)
  const template = templateOf(rules, event)
  if (template !== undefined) {
    return template && event.type === 'move' ? arrival(rules, event, template, before, together) : null
  }
  const isHushed = (other: GameEvent) => templateOf(rules, other) === ''
  const isWorded = together.some((other) => speaks(rules, other) || (other.type === 'announce' && isHushed(other)))
  if (event.type === 'acted' && event.seat !== null) {
    const line = rules.look?.phases?.[before.phase ?? '']?.line
    if (line !== undefined) return line && !isWorded ? fill(line, { rules, snapshot: before, seat: event.seat }) : null
    const namesSomeone = (other: GameEvent) =>
      !isHushed(other) && change(rules, other, before)?.some((part) => typeof part !== 'string')
    return isWorded || together.some(namesSomeone) ? null : say`${nameAt(before.seats, event.seat)} made a move`
  }
  if (!CHANGES.includes(event.type)) return undefined
  if (!isWorded && !together.some(({ type }) => type === 'status')) return change(rules, event, before)
  // The name of a piece, without its square, says nothing of a board.
  const isOnBoard = event.type === 'turn' && declared(rules.stacks, event.stack)?.rule.board
  const isNews = !isOnBoard && reveals(rules, event) && !(rules.look && isToldAlready(event, together, rules))
  return isNews ? change(rules, event, before) : null
}
