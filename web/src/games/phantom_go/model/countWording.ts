import type { GameEvent, Snapshot } from '@/protocol'
import { nameAt } from '@/words/names'
import { counted, listOf, say, type Sentence } from '@/words/sentence'
import { chainsOf, sameStones, without } from './count'
import { openDisputes } from './disputes'
import { type Board, colour, contentAt, includes, type Point, pointName, STONES, stonesOf } from './points'
import { type Variables, varsOf } from './variables'

const fate = (dead: boolean) => (dead ? 'dead' : 'alive')

function chainName(board: Board, stones: Point[]): string {
  const first = stones[0]!
  return `${stonesOf(stones.length, STONES.indexOf(contentAt(board, first)!))} at ${pointName(first, board.length)}`
}

/** Whose count the board shows. */
export function countTitle(vars: Variables): string {
  const { settlement, marks, proposal } = vars
  if (settlement) return 'Final count'
  const isMarked = (list?: Point[] | null) => Boolean(marks && list && sameStones(marks, list))
  const offerer = [0, 1].find((seat) => isMarked(vars[`confirmed.${seat}`]))
  if (offerer !== undefined) return `As ${colour(offerer)} offers`
  return !marks || isMarked(proposal) ? 'As the referee proposes' : 'As marked'
}

export function disputeLines(vars: Variables): string[] {
  const { settlement, final_board: board, marks, proposal } = vars
  if (!board) return []
  if (settlement) {
    // Only the seat that differed from the proposal is named. The other's list may be one that a timer sent.
    return settlement.disputes.map(({ stones, called_dead_by: caller, dead }) => {
      const objection = `${colour(dead ? 1 - caller : caller)} said ${fate(!dead)}`
      return `△ ${chainName(board, stones)}: ${objection}. Counted ${fate(dead)}, as the referee proposed.`
    })
  }
  return openDisputes(vars).map((chain) => {
    const voices = { Black: vars['confirmed.0'], White: vars['confirmed.1'], Referee: proposal }
    const opinions = Object.entries(voices).flatMap(([who, list]) =>
      list ? `${who}: ${fate(includes(list, chain[0]!))}.` : [],
    )
    return `△ ${chainName(board, chain)}, marked ${fate(includes(marks ?? [], chain[0]!))}. ${opinions.join(' ')}`
  })
}

/** The log's line for a change that a player made to the shared marks. */
export function marksChange(marks: Point[], before: Snapshot, together: GameEvent[]): Sentence | null {
  const marked = together.find((event) => event.type === 'announce' && event.name === 'marked')
  const { final_board: board, marks: old } = varsOf(before)
  if (marked?.type !== 'announce' || !board || !old) return null
  const changes = chainsOf(board, [...without(marks, old), ...without(old, marks)]).map(
    (chain) => `${chainName(board, chain)} ${fate(includes(marks, chain[0]!))}`,
  )
  return say`${colour(marked.data.seat as number)} marked ${changes.join(', ')}`
}

export function confirmation(seat: number, answer: unknown, before: Snapshot, together: GameEvent[]): Sentence {
  // In a game with secret lists, the deadline sends the proposal, and the rules announce that like any other list.
  if (together.some((event) => event.type === 'acted' && event.seat === seat && event.late)) {
    return say`Time ran out for ${colour(seat)}, so the referee’s proposal stands in for their list`
  }
  if (answer === undefined) return say`${colour(seat)} confirmed`
  if (answer === 'accept') return say`${colour(seat)} accepted the count`
  const list = varsOf(before)[`confirmed.${seat}`]
  const size = list ? ` with ${counted(list.length, 'dead stone')}` : ''
  return say`${colour(seat)} ${answer === 'offer' ? 'offered a count' : 'made a counter-offer'}${size}`
}

export function countPrompt(snapshot: Snapshot): Sentence {
  const { active, you, seats } = snapshot
  const vars = varsOf(snapshot)
  const [first] = active
  if (first === undefined) return say`The referee is looking for dead stones…`
  const mine = you.seat !== null && active.includes(you.seat)
  if (!vars.marks || active.length > 1) {
    if (mine) return say`Mark the dead stones, then confirm`
    return say`Waiting for ${active.length > 1 ? 'both players' : nameAt(seats, first)} to confirm the dead stones`
  }
  const offer = vars[`confirmed.${first}`] ? 'counter-offer' : 'count'
  const offerer = nameAt(seats, 1 - first)
  if (!mine) return say`Waiting for ${nameAt(seats, first)} to answer ${you.seat === null ? 'the' : 'your'} ${offer}`
  if (!vars.counter_offers_left?.[first]) return say`Accept ${offerer}’s last counter-offer, or let the referee decide`
  return say`Accept ${offerer}’s ${offer}, or change the marks`
}

/**
 * Says how the dead stones were settled, if this viewer can tell. The text starts with a space, to follow another
 * sentence.
 */
export function howSettled(snapshot: Snapshot): Sentence {
  const { settlement } = varsOf(snapshot)
  if (!settlement) return []
  const { ended_by, silent = [], disputes } = settlement
  const decided = disputes.length ? `settled ${counted(disputes.length, 'disputed chain')}` : 'stands'
  switch (ended_by) {
    case 'agreement':
      return say` Both players agreed on the dead stones.`
    case 'time': {
      const names = listOf(silent.map((seat) => nameAt(snapshot.seats, seat)))
      return say` Time ran out for ${names}, so the referee’s proposal ${decided}.`
    }
    case 'counter_offers':
      return say` The players did not agree, so the referee’s proposal ${decided}.`
    default:
      return disputes.length ? say` The referee’s proposal ${decided}.` : []
  }
}
