/** Rewords the log for moves that a person did not make: a bot made them, or the table did when time ran out. */
import type { GameEvent, Seat } from '@/protocol'
import { type Name, nameAt } from './names'
import { say, type Sentence } from './sentence'

/** What follows the name, if the line says that this player did something. */
function predicateIn(sentence: Sentence | null, { name, tag }: Name): Sentence | null {
  const [subject, ...predicate] = (sentence ?? []).filter((part) => part !== '')
  const isActor = typeof subject === 'object' && subject.name === name && subject.tag === tag
  return isActor && typeof predicate[0] === 'string' && predicate[0].startsWith(' ') ? predicate : null
}

/** The event's line, reworded where it would credit a person with such a move. */
export function attributed(
  event: GameEvent,
  together: GameEvent[],
  seats: Seat[],
  lineOf: (event: GameEvent) => Sentence | null,
): Sentence | null {
  const acted = together.slice(0, together.indexOf(event) + 1).findLast((each) => each.type === 'acted')
  if (!acted || acted.seat === null) return lineOf(event)
  const who = nameAt(seats, acted.seat)
  if (!acted.by_bot && !acted.late) return lineOf(event)
  // The first line after `acted` tells the move itself. Later ones tell what came of it.
  const first = together.slice(together.indexOf(acted) + 1).find((each) => each.type === 'acted' || lineOf(each))
  const predicate = first && first.type !== 'acted' && predicateIn(lineOf(first), who)
  if (event === acted) {
    if (predicate) return null
    return acted.late ? say`Time ran out, so the table played for ${who}` : say`A bot played for ${who}`
  }
  if (event !== first || !predicate) return lineOf(event)
  return acted.late ? say`Time ran out. For ${who}, the table${predicate}` : say`For ${who}, a bot${predicate}`
}
