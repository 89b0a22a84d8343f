import type { Screen } from '@/games/screen'
import { levelName } from '@/kinds/botLevels'
import { useKinds } from '@/kinds/kinds'
import type { GuidedAction, Snapshot } from '@/protocol'
import type { Sentence } from '@/words/sentence'
import { capitalized, isolated } from '@/words/text'

/** What the lobby calls the bot that gives the advice. */
export const teacherOf = (kind: string) => capitalized(levelName('strong', useKinds().find(kind)) ?? 'the bot')

/** A move in words. A screen that has none for it gets the game's label, or the action's own name and values. */
export function moveInWords(move: GuidedAction, before: Snapshot, screen: Screen): Sentence {
  const { type, ...fields } = move.action
  const values = Object.values(fields).flat(2).join(', ')
  const plainly = capitalized(`${String(type).replaceAll('_', ' ')} ${values}`.trim())
  return screen.describeMove?.(move, before) ?? [isolated(move.label ?? plainly)]
}
