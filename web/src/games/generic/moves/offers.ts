/** What a seat may do, as touches on the table. */
import type { Action, ActionLook, ActionRule, Form, Rules, Snapshot } from '@/protocol'
import type { Spread } from '../model/layout'
import { isFixed, isList } from './forms/forms'
import { drawnSpreads, type Pointer, pointersFor } from './pointers'

/** One part of a move, for which `min` to `max` of the options are touched in any order. */
export interface Step {
  field: string
  noun: string
  /** What the piece at the first option is called, if there is one. */
  piece?: string
  options: { value: unknown; keys: string[] }[]
  min: number
  max: number
  /** Whether the field holds a list. */
  several: boolean
}

/** A listed action, or with `form` an open move. After its `steps`, `fields` are left to choose in the bar. */
export interface Offer {
  action: Action
  rule: ActionRule
  look: ActionLook
  steps: Step[]
  fields: string[]
  /** The cards that the game says the action points at. */
  touches: string[]
  label?: string | null
  form?: Form
}

/** How far some touches have brought an offer. */
export interface Progress {
  offer: Offer
  /** What can be touched next, and the step that this belongs to. */
  next: string[]
  step?: Step
  missing: number
  /** The values that were picked, by field. */
  picked: Record<string, unknown>
}

interface Scene {
  rules: Rules
  snapshot: Snapshot
  spreads: Spread[]
}

export const fieldsOf = (rule: ActionRule) => Object.keys(rule.schema.properties ?? {})

export const lookOf = (rules: Rules, rule: ActionRule): ActionLook => rules.look?.actions?.[rule.type] ?? {}

function stepFor(field: string, { noun, keys }: Pointer, values: unknown[], action: Action, several: boolean): Step {
  const options = values.map((value) => ({ value, keys: keys(value, action) }))
  return { field, noun, options, min: values.length, max: values.length, several }
}

const canBeTouched = ({ options }: Step) => options.every(({ keys }) => keys.length)

/** Touches have no order, so they cannot tell two lists of the same items apart. */
function orderCounts(field: string, actions: Action[]): boolean {
  const lists = actions.map((action) => [action[field]].flat())
  return new Set(lists.map(String)).size > new Set(lists.map((list) => String(list.sort()))).size
}

/** A field is touched only if it points at something in every action, or is null. So a guess at a face is not. */
function touchedField(field: string, look: ActionLook, actions: Action[], scene: Scene) {
  const filled = actions.filter((action) => action[field] != null)
  for (const pointer of filled.length ? pointersFor(field, look.fields?.[field] ?? {}, filled, scene) : []) {
    const steps = actions.map((action) => {
      const value = action[field]
      const several = Array.isArray(value) && !pointer.keys(value, action).length
      return value == null ? [] : [stepFor(field, pointer, several ? value : [value], action, several)]
    })
    const hasLists = steps.flat().some(({ several }) => several)
    if (steps.flat().every(canBeTouched) && !(hasLists && orderCounts(field, actions))) return [{ ...pointer, steps }]
  }
  return []
}

function listedOffers(rule: ActionRule, actions: Action[], scene: Scene): Offer[] {
  const { rules, snapshot, spreads } = scene
  const look = lookOf(rules, rule)
  const all = fieldsOf(rule).filter((field) => actions.some((action) => field in action))
  const touched = all.flatMap((field) => touchedField(field, look, actions, scene))
  const fields = all.filter((field) => !touched.some((each) => each.fields.includes(field)))
  const offers = actions.map((action, index) => {
    const entry = snapshot.legal.indexOf(action)
    const touches = (snapshot.guide?.touches?.[entry] ?? []).flatMap(
      ([stack, at]) => spreads.find(({ name }) => name === stack)?.cells.find((cell) => cell.at === at)?.key ?? [],
    )
    const steps = touched.flatMap((each) => each.steps[index]!)
    return { action, rule, look, steps, fields, touches, label: snapshot.guide?.labels?.[entry] }
  })
  if (touched.some(({ noun }) => noun !== 'player') || offers.some(({ touches }) => !touches.length)) return offers
  // An action that names no card itself, such as a hint, is reached through any of the cards that it points at.
  return offers.map((offer) => {
    const step = stepFor('', { fields: [], noun: 'card', keys: () => offer.touches }, [null], offer.action, false)
    const ownsThem = ({ options }: Step) =>
      spreads.some(
        ({ owner, cells }) => owner === options[0]?.value && cells.some(({ key }) => key === offer.touches[0]),
      )
    return { ...offer, steps: [step, ...offer.steps.filter((each) => !ownsThem(each))] }
  })
}

/** Only one field of a form is touched, a list if it has one, because two fields might want the same things. */
function openOffer(rule: ActionRule, form: Form, scene: Scene): Offer {
  const look = lookOf(scene.rules, rule)
  const action = { type: rule.type }
  const steps = Object.entries(form.fields).flatMap(([name, field]) => {
    const { kind, choices, stack, min = 1, max = 1 } = field
    if (!choices || isFixed(field) || kind === 'arrangement') return []
    const picks = kind === 'cards' ? 'card' : kind === 'choice' ? undefined : 'seat'
    const said = look.fields?.[name]
    const samples = choices.map((choice) => ({ ...action, [name]: choice }))
    return pointersFor(name, { picks, ...said, stack: stack ?? said?.stack }, samples, scene)
      .map((pointer) => ({ ...stepFor(name, pointer, choices, action, isList(field)), min, max }))
      .filter(canBeTouched)
  })
  const step = steps.find(({ several }) => several) ?? steps[0]
  const fields = Object.keys(form.fields).filter((name) => name !== step?.field)
  return { action, rule, look, form, steps: step ? [step] : [], fields, touches: [] }
}

/** `listed` are entries of the snapshot's `legal`, and `forms` the open moves that need controls of their own. */
export function offersOf(rules: Rules, snapshot: Snapshot, listed: Action[], forms: Form[] = []): Offer[] {
  if (!listed.length && !forms.length) return []
  const scene = { rules, snapshot, spreads: drawnSpreads(rules, snapshot) }
  const offers = rules.actions.flatMap((rule) => {
    const isOfRule = ({ type }: Action | Form) => type === rule.type
    const open = forms.filter(isOfRule).map((form) => openOffer(rule, form, scene))
    return [...listedOffers(rule, listed.filter(isOfRule), scene), ...open]
  })
  const nouns = new Map(scene.spreads.flatMap(({ cells }) => cells.map(({ key, pieces }) => [key, pieces[0]?.noun])))
  for (const step of offers.flatMap(({ steps }) => steps)) step.piece = nouns.get(step.options[0]?.keys[0] ?? '')
  return offers
}

const timesIn = (keys: string[], key: string) => keys.filter((each) => each === key).length

function progressOf(offer: Offer, path: string[]): Progress | [] {
  const rest = [...path]
  const progress: Progress = { offer, next: [], missing: 0, picked: {} }
  for (const step of offer.steps) {
    const used: string[] = []
    const taken: Step['options'] = []
    const free = () => step.options.filter((option) => taken.length < step.max && !taken.includes(option))
    const keysOf = ({ keys }: Step['options'][number]) => keys.filter((key) => timesIn(used, key) < timesIn(keys, key))
    while (rest.length) {
      const option = free().find((each) => keysOf(each).includes(rest[0]!))
      if (!option) break
      taken.push(option)
      used.push(rest.shift()!)
    }
    if (rest.length && taken.length < step.min) return []
    if (!rest.length && !progress.next.length) Object.assign(progress, { step, next: free().flatMap(keysOf) })
    progress.missing += Math.max(0, step.min - taken.length)
    progress.picked[step.field] = step.several ? taken.map(({ value }) => value) : taken[0]?.value
  }
  return rest.length ? [] : progress
}

/** The offers that can start with these touches. */
export const following = (offers: Offer[], path: string[]) => offers.flatMap((offer) => progressOf(offer, path))
