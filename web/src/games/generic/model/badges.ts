/** What a game's variables pin on the seats: badges, and one seat pointing at another. */
import type { Rules, Snapshot } from '@/protocol'
import { nameAt } from '@/words/names'
import { plain, say, type Sentence } from '@/words/sentence'
import { paint } from './colours'
import type { Plaque } from './layout'
import { fill } from './templates'
import { formatValue, humanize } from './wording'

export interface Badge {
  /** The plate that it is on, or null for the middle. */
  seat: number | null
  declaredAs: string
  text: Sentence
  /** What it means, for those who cannot see it or do not know the short form. */
  meaning: string
  colour?: string
  dims?: boolean
  /** It counts the seats that point at this one. */
  isTally?: boolean
}

export interface Pointer {
  from: number
  to: number
  declaredAs: string
  colour: string
}

export const isBlank = (value: unknown) => !value || (typeof value === 'object' && !Object.keys(value).length)

/** The look's `text` for a variable, if it has one. */
export function textOf({ look, value, owner }: Plaque, rules: Rules, snapshot: Snapshot): Sentence | undefined {
  const values = { value, phase: humanize(snapshot.phase ?? '') }
  return look.text === undefined ? undefined : fill(look.text, { rules, snapshot, values, seat: owner ?? undefined })
}

const isSeat = (value: unknown, { seats }: Snapshot): value is number => typeof value === 'number' && value in seats

export function pointersOf(plaques: Plaque[], snapshot: Snapshot): Pointer[] {
  return plaques.flatMap(({ look, owner, value, declaredAs }) =>
    look.draw === 'pointer' && owner !== null && isSeat(value, snapshot)
      ? [{ from: owner, to: value, declaredAs, colour: paint(look.colour ?? 'gold')! }]
      : [],
  )
}

function badgeOf(plaque: Plaque, rules: Rules, snapshot: Snapshot): Badge | undefined {
  const { look, value, owner, label, declaredAs } = plaque
  const colour = paint((typeof value === 'string' && rules.look?.values?.[value]?.colour) || look.colour)
  const badge = (seat: number | null, text: Sentence, meaning: string) => {
    return { seat, declaredAs, text, meaning, colour, dims: look.dims }
  }
  const own = () => textOf(plaque, rules, snapshot)
  if (look.draw === 'seat_badge') return isSeat(value, snapshot) ? badge(value, own() ?? [label], label) : undefined
  if (look.draw === 'pointer' && isSeat(value, snapshot)) {
    const target = nameAt(snapshot.seats, value)
    return { ...badge(owner, say`→ ${target}`, `${label}: ${plain([target])}`), colour: paint('black') }
  }
  if (isBlank(value) || (look.draw !== 'badge' && look.draw !== 'pointer')) return undefined
  const said = value === true ? label : `${label}: ${formatValue(value)}`
  const made = badge(owner, own() ?? [typeof value === 'string' ? value : said], said)
  return look.draw === 'pointer' ? { ...made, colour: paint('black') } : made
}

function tallies(plaques: Plaque[], snapshot: Snapshot): Badge[] {
  const pointers = pointersOf(plaques, snapshot)
  return pointers.flatMap((pointer) => {
    const { to, declaredAs, colour } = pointer
    const alike = pointers.filter((other) => other.to === to && other.declaredAs === declaredAs)
    const { label } = plaques.find((plaque) => plaque.declaredAs === declaredAs)!
    const meaning = `${label} against: ${alike.length}`
    return alike[0] === pointer
      ? [{ seat: to, declaredAs, text: say`${alike.length}`, meaning, colour, isTally: true }]
      : []
  })
}

export function badgesOf(plaques: Plaque[], rules: Rules, snapshot: Snapshot): Badge[] {
  return [...plaques.flatMap((plaque) => badgeOf(plaque, rules, snapshot) ?? []), ...tallies(plaques, snapshot)]
}
