/** Fills an author's templates from what the viewer sees. `protocol/look.py` describes them. */
import { isPlayingCard, shortName } from '@/cards/faces'
import type { Card, Rules, Snapshot, StackView } from '@/protocol'
import { nameAt } from '@/words/names'
import { namesSeat, phaseTitle } from '@/words/narration'
import { listOf, say, type Sentence, shortListOf } from '@/words/sentence'
import { DIE_SIGNS, END_ISOLATE, figure, ISOLATE, isolated, mayReorder, withoutControls } from '@/words/text'

export interface Scope {
  rules: Rules
  snapshot: Snapshot
  /** The values at hand, such as an announcement's data or an action's fields. */
  values?: Record<string, unknown>
  /** Whose `bet.N` is meant by `{bet}`. By default it is `values.seat`, or else the viewer's seat. */
  seat?: number | null
}

const DASH = '–'
const PLACEHOLDER = /\{([\p{L}\p{N}_.-]+(?::\w+)?)\}/u

/** Reads only what is the holder's own, since a name such as `constructor` comes from an author or a player. */
const own = (holder: unknown, key: string): unknown =>
  typeof holder === 'object' && holder !== null && Object.hasOwn(holder, key)
    ? (holder as Record<string, unknown>)[key]
    : undefined

/** What a component reads as: the number that it was rolled to, or else its face. It is null while hidden. */
export const faceOf = (card?: Partial<Card>): unknown =>
  typeof card?.state?.value === 'number' ? card.state.value : (card?.face ?? null)

function facesOf({ cards, count }: StackView): unknown[] {
  return [...cards.map(faceOf), ...Array<null>(Math.max(0, count - cards.length)).fill(null)]
}

function seatOf({ seat, values, snapshot }: Scope): number | null {
  return seat ?? (typeof values?.seat === 'number' ? values.seat : snapshot.you.seat)
}

function onTable(name: string, { table }: Snapshot): unknown {
  const [value, stack] = [own(table.vars, name), own(table.stacks, name) as StackView | undefined]
  return value === undefined && stack ? facesOf(stack) : value
}

/** The value of a name, or undefined if there is none that the viewer can see. A stack gives a list of its faces. */
export function lookUp(name: string, scope: Scope): unknown {
  const { snapshot, values } = scope
  const seat = seatOf(scope)
  const always = { seat, active: snapshot.active, phase: phaseTitle(snapshot.phase ?? '') }
  const sources = [
    (stem: string) => own(values, stem),
    (stem: string) => onTable(stem, snapshot),
    (stem: string) => onTable(`${stem}.${seat}`, snapshot),
    (stem: string) => own(always, stem),
  ]
  // A declared name can have dots of its own, as `firework.R` has, so the longest one is tried first.
  const keys = name.split('.')
  for (const source of sources) {
    for (let length = keys.length; length > 0; length--) {
      const found = source(keys.slice(0, length).join('.'))
      if (found !== undefined) return keys.slice(length).reduce(own, found)
    }
  }
  return undefined
}

/** A face as its look's title, or as "Q♠". Any other text stays as it is. */
export function faceTitle({ decks, look }: Rules, face: string): string {
  const titles = Object.values(look?.decks ?? {}).map(({ faces }) => own(own(faces, face), 'title'))
  const title = titles.find((each) => typeof each === 'string')
  if (title) return title
  return isPlayingCard(face) && decks.some(({ faces }) => faces.includes(face)) ? shortName(face) : face
}

/** A `target` may also be a score to reach, but that is more than there are seats. */
const meansSeat = (key: string) =>
  key === 'active' || [key, key.replace(/s$/, '')].some((each) => each === 'target' || namesSeat(each))

function written(value: unknown, key: string, format: string | undefined, scope: Scope): Sentence {
  const { rules, snapshot } = scope
  if (value == null || value === '') return [DASH]
  if (Array.isArray(value)) {
    const inner = format ?? (key === 'team' || key === 'players' ? 'seat' : undefined)
    const items = value.map((each) => written(each, key, inner, scope))
    if (value.every((each) => each == null)) return [DASH]
    return key === 'active' ? shortListOf(items) : listOf(items)
  }
  if (typeof value === 'object') {
    const parts = Object.entries(value).map(
      ([name, inner]) => say`${isolated(name.replaceAll('_', ' '))} ${written(inner, name, format, scope)}`,
    )
    return parts.length ? parts.flatMap((part, index) => (index ? [', ', ...part] : part)) : [DASH]
  }
  const title = format === 'value' && own(own(rules.look?.values, String(value)), 'title')
  if (typeof title === 'string') return [isolated(title)]
  if (typeof value === 'boolean') return [value ? 'yes' : 'no']
  const die = format === 'die' && DIE_SIGNS[Number(value) - 1]
  if (die) return [die]
  if (typeof value !== 'number') return [isolated(faceTitle(rules, String(value)))]
  const isSeat = (format ? format === 'seat' : meansSeat(key)) && value in snapshot.seats
  return [isSeat ? nameAt(snapshot.seats, value) : figure(value)]
}

/** The template with its names filled in. What is hidden or missing reads as a dash. */
export function fill(template: string, scope: Scope): Sentence {
  const parts = withoutControls(template)
    .split(PLACEHOLDER)
    .flatMap((part, index) => {
      if (index % 2 === 0) return part ? [part] : []
      const [name = '', format] = part.split(':')
      return written(lookUp(name, scope), name.split('.').at(-1)!, format, scope)
    })
  // An author's right-to-left sentence is isolated whole, so that its parts keep their own order.
  return mayReorder(template) ? [ISOLATE, ...parts, END_ISOLATE] : parts
}
