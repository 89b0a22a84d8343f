import type { Tournament, TournamentSummary } from '@/protocol'
import { counted } from '@/words/sentence'
import { figure } from '@/words/text'
import { isUndecided, placeOf, tablesOf } from './rounds'

export const SYSTEMS: Record<Tournament['system'], string> = { swiss: 'Swiss', round_robin: 'Round robin' }

const rounded = (points: number) => Math.round(points * 100) / 100

export const formatPoints = (points: number) => figure(rounded(points))
export const inPoints = (points: number) => counted(rounded(points), 'point')

export const roundTitle = ({ round, rounds }: TournamentSummary) => `Round ${round}${rounds ? ` of ${rounds}` : ''}`

export function stageOf(tournament: TournamentSummary): string {
  const playing = tournament.round ? roundTitle(tournament) : 'Starting'
  return { open: 'Open to join', playing, finished: 'Finished' }[tournament.status]
}

function newsOf(tournament: Tournament, userId: string | undefined, round: number): string | undefined {
  const place = placeOf(tournament, userId, round)
  if (!place) return undefined
  const { table, seat } = place
  const isCooperative = tournament.cooperative
  const points = inPoints(seat.points ?? 0)
  if (table.status === 'bye') return `You sit out round ${round}${seat.points ? `, and get ${points} for it` : ''}.`
  if (table.status === 'void') return `Your game in round ${round} was called off.`
  if (seat.absent) return seat.points === null ? undefined : `You did not play in round ${round}.`
  if (isUndecided(table)) return undefined
  if (table.status === 'walkover') {
    return `Your table in round ${round} closed because no rival came. You get ${points}.`
  }
  // In a co-operative game, the points depend on the other tables.
  const soFar = tablesOf(tournament, round).some(isUndecided) && isCooperative ? ' so far' : ''
  return `You scored ${points} in round ${round}${soFar}.`
}

/** How the user's last round went. A walkover is told until the next game starts, whose table may be set at once. */
export function ownNews(tournament: Tournament, userId: string | undefined): string | undefined {
  const before = tournament.round - 1
  const isFresh = placeOf(tournament, userId)?.table.status === 'waiting'
  const wasWalkover = isFresh && placeOf(tournament, userId, before)?.table.status === 'walkover'
  return newsOf(tournament, userId, tournament.round) ?? (wasWalkover ? newsOf(tournament, userId, before) : undefined)
}
