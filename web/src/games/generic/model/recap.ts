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

/** The lines of the newest move, with what came of it. */
export const lastMove = (entries: Entry[]): Entry[] =>
  newestUpdate(entries.filter(({ type, refund }) => OF_PLAY.includes(type) && !refund))
