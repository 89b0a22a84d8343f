import { computed, inject, type InjectionKey, provide, ref, watch } from 'vue'
import type { Form, Rules } from '@/protocol'
import type { Table } from '@/table/context'
import { titleOf } from '../model/wording'
import { isSample, needingControls } from './forms'
import { following, offersOf } from './offers'

export type ChoiceState = 'open' | 'picked' | 'previewed' | 'barred'

/** The move that the player is putting together, one click at a time. */
export function createChoice(rules: Rules, { snapshot, settled, legal, forms, pending, act }: Table) {
  const path = ref<string[]>([])
  /** The forms stay while a move is pending, so that what was filled in is still there if the server refuses it. */
  const open = computed<Form[]>((before = []) => (pending.value ? before : needingControls(forms.value, legal.value)))
  const listed = computed(() => legal.value.filter((action) => !open.value.some((form) => isSample(action, form))))
  const offers = computed(() => offersOf(rules, settled.value, listed.value))
  const left = computed(() => following(offers.value, path.value))
  /** The offers that need no further click on the table. */
  const ready = computed(() => left.value.filter(({ clicks }) => clicks.length === path.value.length))

  /** What can be clicked next, and the titles of the actions that it leads to. */
  const marks = computed(() => {
    const found = new Map<string, Set<string>>()
    for (const { clicks, rule } of left.value) {
      for (const key of clicks[path.value.length] ?? [])
        found.set(key, (found.get(key) ?? new Set()).add(titleOf(rule)))
    }
    return found
  })

  function click(key: string) {
    if (pending.value) return
    const step = path.value.indexOf(key)
    path.value = step < 0 ? [...path.value, key] : path.value.slice(0, step)
    if (step < 0 && left.value.length === 1 && ready.value[0]) act(ready.value[0].action)
  }

  // The lists are compared by content, because another seat's move brings an equal list, which should not undo a
  // choice.
  watch(
    () => (pending.value ? null : JSON.stringify(legal.value)),
    (now) => now && (path.value = []),
  )

  function stateOf(key: string): ChoiceState | undefined {
    if (path.value.includes(key)) return 'picked'
    return marks.value.has(key) ? 'open' : undefined
  }

  return { shown: snapshot, stateOf, open, path, ready, marks, click, pending }
}

type Choice = ReturnType<typeof createChoice>
const CHOICE: InjectionKey<Choice> = Symbol('choice')

export const provideChoice = (choice: Choice) => provide(CHOICE, choice)
export const useChoice = () => inject(CHOICE)!
