/** Reading open moves: which need controls of their own, and what those controls start from. */
import type { Action, Form, FormField } from '@/protocol'
import { figure } from '@/words/text'

/** The most samples that `legal` holds of one type. */
const MOST_SAMPLES = 200
/** A number with no more values than this is sampled whole, unless the game suggests some. */
const FEW = 8

export const same = (one: unknown, other: unknown) => JSON.stringify(one) === JSON.stringify(other)

/** Whether the field leaves nothing to choose. Such fields tell the forms of one type apart. */
export const isFixed = ({ kind, choices }: FormField) => kind === 'choice' && choices?.length === 1

export const isList = ({ kind }: FormField) => kind === 'cards' || kind === 'seats' || kind === 'arrangement'

/** How many values a field has, if `legal` holds every one that is allowed, and otherwise Infinity. */
function sampledValues({ kind, choices, min = 0, max = 0, step = 1 }: FormField, samples: unknown[]): number {
  if (kind !== 'number') return kind === 'choice' ? choices!.length : Infinity
  const countFrom = (least: number) => (max - least) / step + 1
  // Of a short range, the rules may have refused the lowest values.
  const least = countFrom(min) <= FEW ? Math.min(...(samples as number[])) : min
  return new Set(samples).size === countFrom(least) ? countFrom(min) : Infinity
}

function variants(form: Form, legal: Action[]): number {
  const samples = legal.filter((action) => isSample(action, form))
  const valuesOf = (name: string) => samples.map((action) => action[name])
  return Object.entries(form.fields).reduce((count, [name, field]) => count * sampledValues(field, valuesOf(name)), 1)
}

/** A type whose every variant is in `legal` needs no form. It is played like any listed action, such as by clicks. */
export function needingControls(forms: Form[], legal: Action[]): Form[] {
  const totals = new Map<string, number>()
  for (const form of forms) totals.set(form.type, (totals.get(form.type) ?? 0) + variants(form, legal))
  return forms.filter(({ type }) => totals.get(type)! > MOST_SAMPLES)
}

/** The positions in `choices` of a list's items. Equal items get different positions, and one that is not there -1. */
export function positionsOf(items: unknown[], choices: unknown[]): number[] {
  const found: number[] = []
  for (const item of items) found.push(choices.findIndex((choice, at) => !found.includes(at) && same(choice, item)))
  return found
}

export function fits(value: unknown, field: FormField): boolean {
  const { kind, min = 0, max = Infinity, step = 1, choices = [] } = field
  const within = (number: number) => number >= min && number <= max
  if (kind === 'number') return typeof value === 'number' && within(value) && (value - min) % step === 0
  if (kind === 'text') return typeof value === 'string' && within([...value].length)
  if (!isList(field)) return choices.some((choice) => same(choice, value))
  return Array.isArray(value) && within(value.length) && !positionsOf(value, choices).includes(-1)
}

/** `legal` can also hold actions that are listed beside a form of their type, such as a vote for nobody. */
export const isSample = (action: Action, { type, fields }: Form) =>
  action.type === type && Object.entries(fields).every(([name, field]) => fits(action[name], field))

export function shuffled<T>(items: T[]): T[] {
  const drawn = items.map((item) => ({ item, lot: Math.random() }))
  return drawn.sort((one, other) => one.lot - other.lot).map(({ item }) => item)
}

/** What a field holds before the player has touched it. Nothing is typed or picked for them. */
export function initialValue(field: FormField, sample: unknown): unknown {
  const { kind, min, choices = [] } = field
  if (kind === 'text') return ''
  if (kind === 'cards' || kind === 'seats') return []
  // The samples are the same for everybody, so a secret set-up that started from one could be guessed.
  if (kind === 'arrangement') return shuffled(choices).slice(0, min)
  return sample ?? (kind === 'number' ? min : choices[0])
}

/** A whole number as people type it, such as " 40 " or "1,000". Anything else is NaN. */
export function readNumber(typed: string): number {
  const text = typed.normalize('NFKC').trim()
  return /^[-+]?(\d+|\d{1,3}([,. '’]\d{3})+)$/.test(text) ? Number(text.replace(/[^-\d]/g, '')) : NaN
}

/** Why a value does not fit its field, if it does not. */
export function misfit(value: unknown, field: FormField): string | undefined {
  const { kind, min = 0, max = Infinity, step = 1 } = field
  if (kind === 'text') {
    const { length } = [...String(value).trim()]
    if (length > max) return `That is ${length} characters, and the most is ${max}.`
    return length ? undefined : 'Type something first.'
  }
  if (fits(value, field)) return undefined
  if (Array.isArray(value)) return `Choose ${min - value.length} more.`
  const number = value as number
  if (number < min) return `The least is ${figure(min)}.`
  if (number > max) return `The most is ${figure(max)}.`
  if (Number.isNaN(number)) return `Type a whole number from ${figure(min)} to ${figure(max)}.`
  if (kind !== 'number') return 'That is no longer on offer.'
  const below = number - ((number - min) % step)
  return `It goes in steps of ${figure(step)}: try ${figure(below)} or ${figure(below + step)}.`
}
