import type { Kind, Level } from '@/protocol'

type Bots = Pick<Kind, 'bots' | 'best_bot'>

/** Whether the level `strong` adds anything in this game, and so is worth playing against or learning from. */
export const hasBetterBot = (kind?: Bots) => kind !== undefined && kind.best_bot !== 'easy'

export const offeredLevels = (kind: Bots) => kind.bots.filter((level) => level !== 'strong' || hasBetterBot(kind))

/** A level's name, in lower case. `strong` is called so only where that is known, and otherwise may have no name. */
export function levelName(level: Level, kind?: Bots): string | undefined {
  if (level !== 'strong') return level
  return hasBetterBot(kind) ? (kind!.best_bot ?? level) : undefined
}
