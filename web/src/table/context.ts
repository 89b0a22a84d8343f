import { inject, type InjectionKey, provide, type Ref } from 'vue'
import type { Entry } from '@/history/log'
import type { Action, Form, GuidedAction, Snapshot } from '@/protocol'

/** All that a game's screen knows and can do. A live game provides it, and so does a replay. */
export interface Table {
  /** What to draw. It changes one event at a time, and lags behind the server while cards fly. */
  snapshot: Readonly<Ref<Snapshot>>
  /** The snapshot as of the last whole update, for what should not change in mid-animation. */
  settled: Readonly<Ref<Snapshot>>
  /** What may be sent now. Empty while a move is pending. */
  legal: Readonly<Ref<Action[]>>
  /** The open moves, of which `legal` has only samples. Empty whenever `legal` is. */
  forms: Readonly<Ref<Form[]>>
  /** The move that was sent and not yet answered. */
  pending: Readonly<Ref<Action | null>>
  /** The log up to what is shown, oldest first. */
  entries: Readonly<Ref<Entry[]>>
  animating: Readonly<Ref<boolean>>
  /** Divides the length of every animation. */
  speed: Ref<number>
  /** Whether the viewer has a seat in a game that has started and is not over. It may be paused. */
  playing: Readonly<Ref<boolean>>
  /** A screen sets this while it moves for the player. The moves then make no sound. */
  automatic: Ref<boolean>
  /** Set in a replay or a look back, where `you` is the view that was chosen and nothing can be sent. */
  recorded?: boolean
  /** Set in a look back: the game goes on, so its secrets are not to be had yet. */
  unfinished?: boolean
  /** The move to mark with `AdviceMark`: a hint, or in a review what the bot would have played. */
  advice?: Readonly<Ref<GuidedAction | null>>
  /** Sends one of `legal`, or an action that fits one of `forms`. */
  act(action: Action): void
  /** Sends an action that the rules accept unlisted. */
  tell(action: Action): void
}

const TABLE: InjectionKey<Table> = Symbol('table')

export const provideTable = (table: Table) => provide(TABLE, table)

export function useTable(): Table {
  const table = inject(TABLE)
  if (!table) throw new Error('useTable() needs a component above it that calls provideTable().')
  return table
}
