import type { Tournament, TournamentSeat } from '@/protocol'
import { awaitedAt, isUndecided, placeOf, tablesOf } from '@/tournaments/rounds'
import { inPoints } from '@/tournaments/wording'
import { ordinal } from '@/words/text'
import { counted, say, type Sentence, shortListOf } from '@/words/sentence'

/** What the viewer must do now, or is waiting for. `countdown` ends its `words` with a time. */
export interface NextStep {
  line: Sentence
  detail?: string
  countdown?: { words: string; at: string; deadline?: boolean }
  action?: 'join' | 'rejoin' | 'sit' | 'return'
  gameId?: string
}

const namesOf = (seats: Pick<TournamentSeat, 'user'>[]) => shortListOf(seats.map(({ user }) => ({ name: user.name })))

export const playersIn = ({ standings }: Tournament) => standings.filter(({ presence }) => presence === 'in').length

/** Those in first place, unless nobody has scored. */
export const winnersOf = ({ standings }: Tournament) => standings.filter(({ place, points }) => place === 1 && points)

const howSeated = ({ move_seconds }: Tournament) =>
  move_seconds
    ? 'You can close this page. The lobby invites you to your table in each round.'
    : 'Keep this page open, and you are taken to your table.'

function atTheEnd(tournament: Tournament, userId: string | undefined): NextStep {
  const { standings, round } = tournament
  const winners = winnersOf(tournament)
  if (!round) return { line: say`This tournament was called off before it began` }
  if (!winners.length) return { line: say`The tournament is over, with no winner` }
  const own = standings.find(({ user }) => user.id === userId)
  const detail = own && `You came ${ordinal(own.place)} of ${standings.length}, with ${inPoints(own.points)}.`
  if (winners.length > 1) return { line: say`${namesOf(winners)} share first place`, detail }
  return {
    line: winners[0] === own ? say`You win the tournament!` : say`${namesOf(winners)} wins the tournament`,
    detail,
  }
}

function beforeTheStart(tournament: Tournament, userId: string | undefined): NextStep {
  const { you, organiser } = tournament
  const action = you === 'in' ? undefined : 'join'
  if (organiser.id === userId) {
    const line = playersIn(tournament) < 2 ? say`Send the link to your players` : say`Start when everybody has joined`
    return { line, detail: 'Latecomers can still join after the start.', action }
  }
  const starter = { name: organiser.name }
  if (action) return { line: say`Join to play`, detail: 'It starts when the organiser says so.', action }
  return { line: say`You are in. Wait for ${starter} to start`, detail: howSeated(tournament) }
}

function atOwnTable(tournament: Tournament, userId: string | undefined): NextStep | undefined {
  const { sit_by } = tournament
  const place = placeOf(tournament, userId)
  if (!place || !isUndecided(place.table) || tournament.you !== 'in') return undefined
  const { table, seat, others } = place
  const gameId = table.game_id ?? undefined
  const deadline = (words: string) => (sit_by ? { words, at: sit_by, deadline: true } : undefined)
  if (!gameId) return { line: say`Your table is being set…` }
  if (awaitedAt(tournament, userId)) {
    const countdown = deadline('To play this round, sit down')
    return { line: say`Sit down with ${namesOf(others)}`, countdown, action: 'sit', gameId }
  }
  if (seat.absent) return undefined
  const late = others.filter(({ absent, points }) => absent && points === null)
  if (table.status === 'playing' || !late.length) return { line: say`Your game is on`, action: 'return', gameId }
  const countdown = deadline('They must sit down')
  return { line: say`Your table is waiting for ${namesOf(late)}`, countdown, action: 'return', gameId }
}

/** What the tournament as a whole is waiting for. */
function progressOf(tournament: Tournament): NextStep {
  const { round, next_round_at, is_last_round } = tournament
  const running = tablesOf(tournament).filter(isUndecided).length
  if (next_round_at && round) {
    return { line: say`A break between rounds`, countdown: { words: `Round ${round + 1} starts`, at: next_round_at } }
  }
  if (running) return { line: say`Waiting for ${counted(running, 'game')} to end` }
  if (is_last_round) return { line: say`Counting the points…` }
  return { line: playersIn(tournament) < 2 ? say`Waiting for more players to join` : say`Pairing the players…` }
}

/** `isOut`: the user has declined, resigned or been knocked out at a table that goes on. */
export function nextStep(tournament: Tournament, userId: string | undefined, isOut = false): NextStep {
  const { status, you, is_last_round, takes_players, organiser } = tournament
  if (status === 'finished') return atTheEnd(tournament, userId)
  if (you === 'removed') return { line: say`You were taken out of this tournament`, detail: 'You can still watch.' }
  if (status === 'open') return beforeTheStart(tournament, userId)
  const own = !isOut && atOwnTable(tournament, userId)
  if (own) return own
  const progress = progressOf(tournament)
  if (you === 'in' ? is_last_round : !takes_players)
    return { ...progress, detail: `This is the last round${you === 'in' ? '' : ', so it is too late to join'}.` }
  if (you === 'in') return { ...progress, detail: howSeated(tournament) }
  if (you === null && organiser.id === userId) return { ...progress, action: 'join' }
  const { countdown } = progress
  if (you === null) return { line: say`Join to play from the next round`, countdown, action: 'join' }
  const detail = you === 'left' ? 'You have left, but keep your points.' : 'Until then, you get no table.'
  return { line: say`Join again to play the next round`, detail, countdown, action: 'rejoin' }
}
