import { computed, inject, type InjectionKey, provide, shallowRef, watch } from 'vue'
import type { Action } from '@/protocol'
import { useTable } from '@/table/context'
import { less, tally, type Token, totalOf } from '../model/gems'
import { stillToPick } from './tokenHint'

/** A card, or the top of a deck, named as an action names it. */
export type Target = { card: string; tier?: undefined } | { tier: number; card?: undefined }

const gemsOf = (action: Action) => action.gems as Token[] | undefined
const covers = (gems: Token[], picked: Token[]) => totalOf(less(tally(picked), tally(gems))) === 0

/** The move that is being put together. All that can be chosen comes from `legal`. */
function createChoice() {
  const table = useTable()
  const { legal, pending } = table
  const picked = shallowRef<Token[]>([])
  const target = shallowRef<Target | null>(null)
  /** The legal actions. They stay as they were while a move is pending, so that the controls do not jump. */
  const offers = computed<Action[]>((before = []) => (pending.value ? before : legal.value))

  const offered = (type: string, which?: Target) =>
    offers.value.find(
      (action) => action.type === type && (!which || (action.card === which.card && action.tier === which.tier)),
    )
  const handfulsWith = (gems: Token[]) => offers.value.filter((action) => covers(gemsOf(action) ?? [], gems))
  const canAdd = (token: Token) => handfulsWith([...picked.value, token]).length > 0
  const handful = computed(() =>
    handfulsWith(picked.value).find((each) => gemsOf(each)?.length === picked.value.length),
  )

  /** Why the tokens that were picked cannot be taken or returned yet. */
  const advice = computed(() => {
    const handfuls = handfulsWith(picked.value).map((each) => gemsOf(each) ?? [])
    return handful.value ? null : stillToPick(picked.value, handfuls, Boolean(offered('discard')))
  })

  /** Picks one more token of this colour if that can lead to a legal move, and otherwise puts that colour back. */
  function pick(token: Token) {
    if (pending.value) return
    picked.value = canAdd(token) ? [...picked.value, token] : picked.value.filter((other) => other !== token)
    if (picked.value.length) target.value = null
  }

  const isTarget = ({ card, tier }: Target) => target.value?.card === card && target.value?.tier === tier
  const canAim = (which: Target) => Boolean(offered('buy', which) ?? offered('reserve', which))

  /** The move that a bot suggests. */
  const suggested = computed(() => table.advice?.value?.action)
  const isSuggested = ({ card, tier }: Target) =>
    suggested.value !== undefined && suggested.value.card === card && suggested.value.tier === tier

  function aim(which: Target) {
    if (pending.value || !canAim(which)) return
    target.value = isTarget(which) ? null : which
    picked.value = []
  }

  function clear() {
    if (pending.value) return
    picked.value = []
    target.value = null
  }

  watch([pending, () => offers.value.length > 0], clear)
  return {
    picked,
    target,
    offers,
    handful,
    advice,
    offered,
    canAdd,
    pick,
    isTarget,
    canAim,
    aim,
    clear,
    suggested,
    isSuggested,
  }
}

const CHOICE: InjectionKey<ReturnType<typeof createChoice>> = Symbol('choice')

export function provideChoice() {
  const choice = createChoice()
  provide(CHOICE, choice)
  return choice
}

export const useChoice = () => inject(CHOICE)!
