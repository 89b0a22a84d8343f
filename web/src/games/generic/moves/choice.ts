import { computed, inject, type InjectionKey, provide, reactive, ref, shallowRef, watch } from 'vue'
import type { Action, Form, Rules, Snapshot } from '@/protocol'
import type { Table } from '@/table/context'
import type { Sentence } from '@/words/sentence'
import { fill } from '../model/templates'
import { titleOf } from '../model/wording'
import { isSameMove, touchedBy } from './advice'
import { createArrangement } from './forms/arrangement'
import { isSample, needingControls, same } from './forms/forms'
import { fieldsOf, following, type Offer, offersOf, type Progress } from './offers'
import { drawnSpreads } from './pointers'

/**
 * `open`: it can be touched now. `previewed`: the action under consideration points at it. `barred`: it lies in a stack
 * from which the player is choosing, but cannot be chosen.
 */
export type ChoiceState = 'open' | 'picked' | 'previewed' | 'barred'

const withoutYourTurn = (prompt: string) =>
  prompt.replace(/^your turn[.:,!]\s+(.)/iu, (_, initial: string) => initial.toUpperCase())

/** The move that the player is putting together, one touch at a time. */
export function createChoice(rules: Rules, table: Table) {
  const { settled, legal, forms, pending, act } = table
  const arrangement = createArrangement(rules, table)
  /** The keys of what has been touched, in order. */
  const path = ref<string[]>([])
  /** The piece of an arrangement that waits to be swapped. */
  const held = ref<string>()
  /** Which form is meant, for each type that has several. */
  const ways = reactive<Record<string, number>>({})
  const wished = shallowRef<Action>()
  /** Why the last touch came to nothing. */
  const note = shallowRef<Sentence>()
  /** Counts the decisions, so that controls can start afresh with each. */
  const decision = ref(0)

  /** What is asked stays while a move is pending, so that a refusal finds everything as it was. */
  const asked = computed<{ snapshot: Snapshot; legal: Action[]; open: Form[] }>((before) =>
    pending.value && before
      ? before
      : { snapshot: settled.value, legal: legal.value, open: needingControls(forms.value, legal.value) },
  )
  const isAsked = computed(() => asked.value.legal.length > 0)
  const waysOf = (type: unknown) => asked.value.open.filter((form) => form.type === type)
  const offers = computed(() => {
    const { snapshot, legal, open } = asked.value
    const listed = legal.filter((action) => !open.some((form) => isSample(action, form)))
    const meant = open.filter((form) => form === (waysOf(form.type)[ways[form.type] ?? 0] ?? waysOf(form.type)[0]))
    return offersOf(rules, snapshot, listed, meant)
  })
  const left = computed(() => following(offers.value, path.value))
  /** The listed actions that need no further touch. */
  const ready = computed(() => left.value.flatMap(({ offer, missing }) => (missing || offer.form ? [] : offer)))
  const previewable = computed(() => ready.value.filter(({ touches }) => touches.length))
  const considered = computed<Offer | undefined>(
    () => previewable.value.find(({ action }) => same(action, wished.value)) ?? previewable.value[0],
  )

  /**
   * What can be touched, with the titles of the actions that it leads to. `after` is how much of the path it keeps: a
   * touch on another of one's pieces, say, takes the place of the first.
   */
  const marks = computed(() => {
    const found = new Map<string, { after: number; verbs: Set<string> }>()
    for (let after = path.value.length; after >= 0; after--) {
      for (const { offer, next } of following(offers.value, path.value.slice(0, after))) {
        for (const key of next) {
          if (!found.has(key)) found.set(key, { after, verbs: new Set() })
          found.get(key)!.verbs.add(titleOf(offer.rule))
        }
      }
    }
    for (const key of isAsked.value ? arrangement.slots.value.keys() : [])
      found.set(key, { after: 0, verbs: new Set(['Swap']) })
    return found
  })
  const isNext = (key: string) => marks.value.get(key)?.after === path.value.length

  const spreads = computed(() => (marks.value.size ? drawnSpreads(rules, asked.value.snapshot) : []))
  const barredCards = computed(() => {
    const chosenFrom = spreads.value.filter(
      ({ board, cells }) => !board && cells.some(({ key }) => marks.value.has(key)),
    )
    return new Set(chosenFrom.flatMap(({ cells }) => cells.flatMap(({ key, pieces }) => (pieces.length ? key : []))))
  })
  const emptyPlaces = computed(
    () => new Set(spreads.value.flatMap(({ cells }) => cells.flatMap(({ key, pieces }) => (pieces.length ? [] : key)))),
  )

  /** A barred action stands beside those that are made by the same touches, or else in the bar from the start. */
  const barredActions = computed(() =>
    rules.actions.flatMap((rule) => {
      const why = isAsked.value && asked.value.snapshot.guide?.barred?.[rule.type]
      const isAlike = (offer: Offer) => offer.steps.length > 0 && same(fieldsOf(offer.rule), fieldsOf(rule))
      return why && (offers.value.some(isAlike) ? ready.value.some(isAlike) : !path.value.length) ? { rule, why } : []
    }),
  )

  const advice = computed(() => table.advice?.value?.action)
  const advised = computed(() => table.advice?.value && touchedBy(rules, settled.value, table.advice.value))
  const isAdvised = (action: Action) => {
    const { field = '' } = arrangement.plan.value ?? {}
    return isSameMove(action, advice.value) && same(action[field], advice.value![field])
  }
  // A hint sets the controls that cannot be marked, and leaves the move itself to the player.
  watch(advice, (action) => {
    if (!action) return
    wished.value = action
    ways[String(action.type)] = Math.max(
      0,
      waysOf(action.type).findIndex((form) => isSample(action, form)),
    )
    arrangement.layOut(action)
  })

  function stateOf(key: string): ChoiceState | undefined {
    if (considered.value?.touches.includes(key)) return 'previewed'
    if (isPicked(key)) return 'picked'
    if (marks.value.has(key)) return pending.value ? undefined : 'open'
    return barredCards.value.has(key) ? 'barred' : undefined
  }
  const isPicked = (key: string) => key === held.value || path.value.includes(key)

  /** The prompt is the nearest thing to a reason, once it no longer says whose turn it is. */
  function whyBarred(): Sentence {
    const { snapshot } = asked.value
    const template = rules.look?.phases?.[snapshot.phase!]?.prompt
    if (snapshot.guide?.prompt) return [withoutYourTurn(snapshot.guide.prompt)]
    return template ? fill(withoutYourTurn(template), { rules, snapshot }) : ['You cannot choose that now.']
  }

  const needsNoConfirming = ({ offer: { form, look, steps, touches }, missing }: Progress) =>
    !missing && !form && !look.confirm && !touches.length && !steps.some(({ several }) => several)

  function swap(key: string) {
    if (held.value) arrangement.swap(held.value, key)
    held.value = held.value ? undefined : key
  }

  function undo(key: string) {
    const others = path.value.filter((each) => each !== key)
    path.value = following(offers.value, others).length ? others : path.value.slice(0, path.value.indexOf(key))
  }

  function touch(key: string) {
    if (pending.value) return
    const mark = marks.value.get(key)
    note.value = mark ? undefined : whyBarred()
    if (!mark) return
    if (arrangement.slots.value.has(key)) return swap(key)
    if (path.value.includes(key) && !isNext(key)) return undo(key)
    path.value = [...path.value.slice(0, mark.after), key]
    const [only, ...others] = left.value
    if (only && !others.length && !barredActions.value.length && needsNoConfirming(only)) act(only.offer.action)
  }

  /** A touch on a square that has no part in the choice. `about` is what its piece says of itself. */
  function miss(about?: string) {
    if (pending.value || !marks.value.size) return
    note.value = about ? [about] : path.value.length ? ['That square is not one of the marked ones.'] : whyBarred()
  }

  function cancel() {
    if (pending.value) return
    path.value = []
    held.value = note.value = wished.value = undefined
  }

  // These watchers are synchronous because a seat that is asked twice running is without a move only for an instant.
  watch(
    () => isAsked.value && asked.value.snapshot.phase,
    () => {
      cancel()
      decision.value++
    },
    { flush: 'sync' },
  )
  // Another seat's move undoes only the touches that no longer lead anywhere.
  watch(
    offers,
    (now) => {
      while (path.value.length && !following(now, path.value).length) path.value = path.value.slice(0, -1)
    },
    { flush: 'sync' },
  )

  return {
    rules,
    shown: arrangement.shown,
    arrangement,
    asked,
    decision,
    offers,
    ways,
    waysOf,
    path,
    held,
    left,
    ready,
    previewable,
    considered,
    wished,
    marks,
    emptyPlaces,
    barredActions,
    note,
    pending,
    advice,
    advised,
    isAdvised,
    stateOf,
    isPicked,
    isNext,
    touch,
    miss,
    cancel,
  }
}

type Choice = ReturnType<typeof createChoice>
const CHOICE: InjectionKey<Choice> = Symbol('choice')

export const provideChoice = (choice: Choice) => provide(CHOICE, choice)
export const useChoice = () => inject(CHOICE)!
