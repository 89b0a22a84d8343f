import type { GameEvent, Result, Snapshot } from '@/protocol'
import { nameAt } from '@/words/names'
import { counted, say, type Sentence } from '@/words/sentence'
import { lead } from './count'
import { confirmation, countPrompt, howSettled, marksChange } from './countWording'
import type { Drawing } from './drawing'
import { colour, contentAt, includes, MARKER, type Point, pointName, pointNames, STONES, stonesOf } from './points'
import { lastStone, optionsOf, type Said, type Variables, varsOf } from './variables'

const stonesWere = (count: number, seat: number) => `${stonesOf(count, seat)} ${count === 1 ? 'was' : 'were'}`

const effects = (mover: number, captured: Point[], atari: number[]) => [
  ...(captured.length ? [`${stonesWere(captured.length, 1 - mover)} captured.`] : []),
  ...atari.flatMap((count, owner) => (count ? `${stonesWere(count, owner)} put in atari.` : [])),
]

export function refereeWords({ seat, what, captured, atari }: Said): string[] {
  return [`${colour(seat)} ${what === 'illegal' ? 'tried an illegal move' : what}.`, ...effects(seat, captured, atari)]
}

/** What the referee said of the move before the one that it spoke of last. */
export function earlierWords(vars: Variables): string[] {
  if (!vars.said) return []
  const mover = 1 - vars.said.seat
  return effects(mover, vars[`captured.${mover}`] ?? [], vars[`atari.${mover}`] ?? [])
}

export function pointLabel({ board, last, refused = [], dead = [], disputed = [] }: Drawing, point: Point): string {
  const content = contentAt(board, point) ?? ''
  const owner = STONES.indexOf(content)
  return [
    pointName(point, board.length),
    owner >= 0 ? `${colour(owner).toLowerCase()} stone` : content === MARKER ? 'marker' : 'empty',
    ...(owner >= 0 && last && includes([last], point) ? ['last move'] : []),
    ...(includes(refused, point) ? ['refused'] : []),
    ...(includes(dead, point) ? ['dead'] : []),
    ...(includes(disputed, point) ? ['disputed'] : []),
  ].join(', ')
}

function markerChange([name, y]: (string | number)[], row: string, before: Snapshot): Sentence | null {
  const seat = ['board.0', 'board.1'].indexOf(String(name))
  if (seat < 0 || typeof y !== 'number') return null
  const old = varsOf(before)[`board.${seat}`]?.[y] ?? ''
  const x = [...row].findIndex((content, column) => content !== old[column])
  if (x < 0 || STONES.includes(row.charAt(x))) return null
  return say`${colour(seat)} ${row[x] === MARKER ? 'marked' : 'unmarked'} ${pointName([x, y], row.length)}`
}

/** A point is named only if this viewer's own variables hold it. */
export function describe(event: GameEvent, before: Snapshot, together = [event]): Sentence | null | undefined {
  if (event.type === 'set' && event.path[0] === 'marks') return marksChange(event.value as Point[], before, together)
  if (event.type === 'set') return event.disclosure ? null : markerChange(event.path, event.value as string, before)
  if (event.type === 'seat' && event.change === 'joined') {
    const { seat } = event.seat
    return say`${nameAt(before.seats.with(seat, event.seat), seat)} joined as ${colour(seat)}`
  }
  if (event.type !== 'announce') return undefined
  const { seat, count, points } = event.data as { seat: number; count: number; points: Point[] }
  const { size } = optionsOf(before)
  const { proposal, marks, settlement } = varsOf(before)
  const refused = varsOf(before)[`refused.${seat}`]
  switch (event.name) {
    case 'played': {
      const stone = lastStone(before, seat)
      return say`${colour(seat)} played${stone ? ` ${pointName(stone, size)}` : ''}`
    }
    case 'illegal':
      return say`${colour(seat)} tried ${refused ? `${pointNames(refused.slice(-1), size)}: illegal` : 'an illegal move'}`
    case 'captured':
      return say`${stonesWere(count, seat)} captured: ${pointNames(points, size)}`
    case 'proposed':
      return say`The referee proposed ${proposal ? counted(proposal.length, 'dead stone') : 'which stones are dead'}`
    case 'confirmed':
      return confirmation(seat, event.data.answer, before, together)
  }
  // Whoever sees the count is told more, by the change of the marks or by the result.
  if ((event.name === 'marked' && marks) || (event.name === 'referee_decided' && settlement)) return null
  return event.text ? [event.text.replace(/\.$/, '')] : null
}

export function prompt(snapshot: Snapshot): Sentence | undefined {
  const { phase, active, you, seats } = snapshot
  const vars = varsOf(snapshot)
  if (snapshot.status === 'waiting') return undefined
  if (vars.turns === undefined) return phase === 'counting' ? say`The players are counting` : say`Play is under way`
  if (phase === 'counting') return countPrompt(snapshot)
  const mine = you.seat !== null && active.includes(you.seat)
  const [seat] = active
  if (seat === undefined) return undefined
  if (!mine) return say`Waiting for ${nameAt(seats, seat)} to play ${colour(seat)}`
  if (vars.said?.what === 'illegal') return say`Illegal: try another point, or pass`
  return say`Your turn: play a ${colour(seat).toLowerCase()} stone, or pass`
}

export function explain({ reason, scores, winners: [winner] }: Result, snapshot: Snapshot): Sentence | undefined {
  if (reason === 'forfeit' && winner !== undefined) {
    return say`${colour(1 - winner)} stayed away, so ${colour(winner)} claimed the game.`
  }
  if (reason !== 'played' || !scores) return undefined
  return say`${lead(scores, 'is ahead')} after the count.${howSettled(snapshot)}`
}
