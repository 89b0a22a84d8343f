/** A move that a bot suggests, or that a review names: what it touches on the table, and how it is put into words. */
import type { Action, Form, GuidedAction, Rules, Snapshot } from '@/protocol'
import { listOf, plain, say, type Sentence } from '@/words/sentence'
import { isolated, ordinal } from '@/words/text'
import type { Spread } from '../model/layout'
import { captionOf, valueText } from './captions'
import { isSample, same } from './forms/forms'
import { type Offer, offersOf } from './offers'
import { drawnSpreads, holdsSeats } from './pointers'

/** A form says which stack its cards are in. As part of the look, that keeps a like card elsewhere from being meant. */
function withStacksOf(form: Form | undefined, rules: Rules): Rules {
  if (!form) return rules
  const look = rules.look?.actions?.[form.type]
  const fields = { ...look?.fields }
  for (const [name, { stack }] of Object.entries(form.fields)) if (stack) fields[name] = { ...fields[name], stack }
  return { ...rules, look: { ...rules.look, actions: { [form.type]: { ...look, fields } } } }
}

/** The move as if it were the only one on offer, since it need not be among the samples of `legal`. */
function offerOf(rules: Rules, snapshot: Snapshot, { action, label, touches }: GuidedAction): Offer | undefined {
  const guide = { labels: [label ?? null], touches: [touches ?? null] }
  return offersOf(
    withStacksOf(
      snapshot.forms?.find((form) => isSample(action, form)),
      rules,
    ),
    { ...snapshot, legal: [action], guide },
    [action],
  )[0]
}

/** The keys of the cards, squares and seats that the move names or points at. */
export function touchedBy(rules: Rules, snapshot: Snapshot, move: GuidedAction): Set<string> {
  const offer = offerOf(rules, snapshot, move)
  const touched = new Set(offer?.touches)
  // Of several cards that are alike, as many are marked as the move names.
  for (const { keys } of offer?.steps.flatMap(({ options }) => options) ?? [])
    touched.add(keys.find((key) => !touched.has(key)) ?? keys[0]!)
  return touched
}

/** Whether two actions are the same but for the order in which things were picked. */
export function isSameMove(one: Action, other: Action | undefined): boolean {
  const sorted = (value: unknown) => (Array.isArray(value) ? value.map(String).sort() : (value ?? null))
  return (
    other !== undefined && Object.keys({ ...one, ...other }).every((key) => same(sorted(one[key]), sorted(other[key])))
  )
}

/** A square by its name, and a card that an action gives by its position as it lies on the table. */
function placeName(key: string | undefined, noun: string, spreads: Spread[]): string | undefined {
  for (const { cells, board } of spreads) {
    const index = cells.findIndex((cell) => cell.key === key)
    if (index < 0) continue
    return board?.rows.flat().find(({ at }) => at === cells[index]!.at)?.name ?? `the ${ordinal(index + 1)} ${noun}`
  }
}

/** A square of a board that is a variable, which has no names. */
const rowAndColumn = ({ row, column, y, x }: Action) => `row ${Number(row ?? y) + 1}, column ${Number(column ?? x) + 1}`

/** The words of the move's button, and then whatever those leave to the table, such as which cards are passed. */
export function describeMove(rules: Rules, snapshot: Snapshot, move: GuidedAction): Sentence | undefined {
  const offer = offerOf(rules, snapshot, move)
  if (!offer) return undefined
  const { action, steps, fields } = offer
  const context = { rules, snapshot }
  const spreads = drawnSpreads(rules, snapshot)
  const onButton = captionOf(offer, context)
  // The sentences that quote a move have a colon of their own.
  const caption = offer.label || offer.look.label ? onButton : [plain(onButton).replace(': ', ' ')]
  // While the seat can still choose, such pieces are laid out for it. Their list would fill a phone's screen.
  if (snapshot.forms?.length && fields.some((field) => offer.look.fields?.[field]?.squares))
    return say`${caption}, with the pieces as it has laid them out`
  const text = (field: string, value: unknown) => isolated(valueText(offer, field, value, context))
  const isUnsaid = (words: string) => !` ${plain(caption).replace(/[:,]? /g, ' ')} `.includes(` ${words} `)

  const touched = steps.flatMap(({ field, noun, piece, options }) => {
    const name = ({ value, keys }: (typeof options)[number]) =>
      (typeof value !== 'string' && placeName(keys[0], piece ?? noun, spreads)) ||
      (noun === 'square' ? rowAndColumn(action) : text(field, value))
    const names = field ? options.map(name).filter(isUnsaid) : []
    return names.length ? plain(listOf(names.map((each) => [each]))) : []
  })
  // A template names its fields in its own way, as a die does with pips.
  const isInTemplate = (field: string) => !move.label && offer.look.label?.includes(`{${field}`)
  const chosen = fields
    .filter((field) => !isInTemplate(field) && action[field] != null)
    .map((field) => text(field, action[field]))
  const isMarch = steps.length === 2 && steps.every(({ noun }) => noun === 'square')
  // A seat is no step of a move that is made by touching that seat's cards.
  const owners = Object.keys(action)
    .filter((field) => holdsSeats(field) && !fields.includes(field) && !steps.some((step) => step.field === field))
    .flatMap((field) => (action[field] === null ? [] : text(field, action[field])))
  const details = [
    touched.join(isMarch ? ' to ' : ', '),
    ...[...owners, ...chosen].filter((each) => !plain(caption).includes(each)),
  ]
  return details.some(Boolean) ? say`${caption} (${details.filter(Boolean).join(', ')})` : caption
}
