/** The lines of the log that stay in sight on the table. */
import type { Entry } from '@/history/log'
import type { GameEvent, Rules } from '@/protocol'

const OF_PLAY: GameEvent['type'][] = ['announce', 'acted', 'move', 'turn', 'shuffle', 'state', 'set']

export const sumsUp = ({ look }: Rules, announcement?: string) => look?.recap?.lines.includes(announcement!) ?? false

function newestUpdate(entries: Entry[]): Entry[] {
  const newest = entries.at(-1)?.version
  return entries.filter(({ version }) => version === newest)
}

/** The lines of the newest round's summary. */
export const recapLines = (rules: Rules, entries: Entry[]): Entry[] =>
  newestUpdate(entries.filter(({ type, topic }) => type === 'announce' && sumsUp(rules, topic)))

/** A summary's lines, after those that led up to it in the same move. */
export function leadingUpTo(summary: Entry[], entries: Entry[]): Entry[] {
  const last = summary.at(-1)
  const together = entries.filter(({ version }) => version === last?.version)
  return together.slice(0, together.indexOf(last!) + 1)
}

/** The lines of the newest move, with what came of it. */
export const lastMove = (entries: Entry[]): Entry[] =>
  newestUpdate(entries.filter(({ type, refund }) => OF_PLAY.includes(type) && !refund))

/** The lines of the move before that. A bot answers so fast that the player's own move would never be read. */
export function moveBefore(entries: Entry[]): Entry[] {
  const newest = lastMove(entries).at(-1)?.version ?? 0
  return lastMove(entries.filter(({ version }) => version < newest))
}
