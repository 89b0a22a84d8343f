/** The words on the bar: the author's where there are any, and otherwise made from names. */
import type { Action, Rules, Snapshot } from '@/protocol'
import { counted, type Sentence } from '@/words/sentence'
import { figure } from '@/words/text'
import type { Spread } from '../model/layout'
import { printedName } from '../model/pieces'
import { faceTitle, fill } from '../model/templates'
import { fieldTitle, formatValue, titleOf } from '../model/wording'
import { readNumber, same } from './forms/forms'
import type { Offer, Progress, Step } from './offers'
import { holdsSeats } from './pointers'

interface Context {
  rules: Rules
  snapshot: Snapshot
}

/** What a step is for, such as "player". Cards go by the noun of their deck. */
const nounOf = ({ noun, piece }: Step) => (noun === 'card' && piece) || noun

export const valueLook = (rules: Rules, value: unknown) =>
  value !== null && typeof value !== 'object' ? rules.look?.values?.[String(value)] : undefined

/** A value that a player can choose for a field. */
export function valueText({ look, form }: Offer, field: string, value: unknown, { rules, snapshot }: Context): string {
  const said = look.fields?.[field]
  const isSeat = holdsSeats(field, said) || form?.fields[field]?.kind.startsWith('seat')
  if (value === null) return said?.none ?? (isSeat ? 'nobody' : 'none')
  if (isSeat) return formatValue(value, 'seat', snapshot.seats)
  return valueLook(rules, value)?.title ?? formatValue(typeof value === 'string' ? faceTitle(rules, value) : value)
}

export const fieldLabel = ({ rule, look }: Offer, field: string) =>
  look.fields?.[field]?.label ?? fieldTitle(rule, field)

/** The words on an action's button. Without the author's, it has the action's title and the values of `named`. */
export function captionOf(
  offer: Offer,
  context: Context,
  named = offer.fields,
  action: Action = offer.action,
): Sentence {
  const { label, look, rule, steps } = offer
  const nulls = Object.keys(action).filter((field) => action[field] === null)
  const said = label ?? nulls.map((field) => look.fields?.[field]?.none).find(Boolean)
  if (said) return [said]
  if (look.label && !nulls.some((field) => look.label!.includes(`{${field}`)))
    return fill(look.label, { ...context, values: action })

  const list = steps.find(({ several }) => several)
  const count = list && Math.max(list.min, (action[list.field] as unknown[]).length)
  // A position or a square is shown on the table, and its number would say nothing.
  const touched = steps.filter(({ field, noun }) => typeof action[field] === 'string' || noun === 'player')
  const fields = new Set([...touched.flatMap(({ field, several }) => (several ? [] : field)), ...named, ...nulls])
  const values = [...fields].flatMap((field) =>
    action[field] === undefined ? [] : valueText(offer, field, action[field], context),
  )
  if (values.length === 1 && named.some((field) => look.fields?.[field]?.picks === 'option')) return values
  const title = titleOf(rule) + (list ? ` ${counted(count!, nounOf(list))}` : '')
  return [values.length ? `${title}: ${values.join(', ')}` : title]
}

/**
 * A game labels only the samples of an open move. Any other action gets the label that they all have, or that they all
 * have but for their own numbers: "Bet 20" and "Bet 1,000" make "Bet 75".
 */
export function labelAmong(samples: { action: Action; label?: string | null }[], action: Action): string | undefined {
  const own = samples.find((sample) => Object.keys(action).every((key) => same(sample.action[key], action[key])))
  const numbers = Object.keys(action).filter((key) => typeof action[key] === 'number')
  const reworded = (key: string) =>
    samples.map(({ action: sample, label }) =>
      label?.replace(/-?\d+(,\d{3})*/g, (digits) =>
        readNumber(digits) === sample[key] ? figure(action[key] as number) : digits,
      ),
    )
  const candidates = [samples.map(({ label }) => label), ...numbers.map(reworded)]
  return own?.label ?? candidates.find((labels) => new Set(labels).size === 1)?.[0] ?? undefined
}

/** What to touch next, such as "Choose a card or a player". */
export function instruction(left: Progress[]): string {
  const asking = left.filter(({ next }) => next.length)
  const labels = asking.map(({ offer, step }) => offer.look.fields?.[step!.field || offer.fields[0]!]?.label)
  if (labels.every(Boolean)) return [...new Set(labels)].join(' · ')
  const things = asking.map(({ offer: { steps }, step }) => {
    const isMove = steps.length === 2 && steps.every(({ noun }) => noun === 'square')
    return isMove ? (step === steps[0] ? 'a piece' : 'where it goes') : `a ${nounOf(step!)}`
  })
  return `Choose ${[...new Set(things)].join(' or ')}`
}

/** What the piece that was picked says of itself, which a square has no room for. */
export function pieceText(key: string | undefined, spreads: Spread[]): string | undefined {
  const cells = key ? spreads.flatMap(({ cells }) => cells) : []
  const piece = cells.find((cell) => cell.key === key)?.pieces.at(-1)
  return piece?.print?.text && `${printedName(piece)}. ${piece.print.text}`
}

/** How many are still to pick, such as "Choose 2 more cards". */
export function shortfall({ offer, step, missing, picked }: Progress): string | undefined {
  if (!missing) return undefined
  const { field, several } = step!
  const noun = nounOf(step!)
  const hasBegun = several && (picked[field] as unknown[]).length > 0
  const label = hasBegun ? undefined : offer.look.fields?.[field]?.label
  return label ?? `Choose ${several ? counted(missing, hasBegun ? `more ${noun}` : noun) : `a ${noun}`}`
}
