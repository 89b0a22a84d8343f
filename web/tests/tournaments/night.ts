import type { Tournament, TournamentSeat, TournamentStanding, TournamentTable } from '@/protocol'

export const user = (name: string) => ({ id: name.toLowerCase(), name })

export const seat = (name: string, points: number | null = null): TournamentSeat => ({
  user: user(name),
  points,
  absent: false,
})
export const absent = (name: string, points: number | null = null) => ({ ...seat(name, points), absent: true })

export const table = (status: TournamentTable['status'], ...seats: TournamentSeat[]): TournamentTable => ({
  game_id: ['waiting', 'playing', 'played'].includes(status) ? `game-${seats[0]!.user.id}` : null,
  status,
  seats,
})

export const standing = (name: string, place = 1, points = 0): TournamentStanding => ({
  place,
  user: user(name),
  presence: 'in',
  points,
  tie_break: 0,
  games: 0,
  won: 0,
  by_round: [],
})

/** Cy's tournament as Ada sees it, in the last of the given rounds. */
export const night = (rounds: TournamentTable[][], change: Partial<Tournament> = {}): Tournament => ({
  id: 'night',
  name: 'Game night',
  kind: 'war',
  system: 'swiss',
  seats: 2,
  status: rounds.length ? 'playing' : 'open',
  organiser: user('Cy'),
  created_at: '2030-01-01T19:00:00Z',
  round: rounds.length,
  rounds: 3,
  players: 3,
  move_seconds: null,
  you: 'in',
  options: {},
  cooperative: false,
  wait_seconds: 300,
  sit_by: null,
  next_round_at: null,
  is_last_round: false,
  takes_players: !change.is_last_round,
  pairings: rounds.map((tables) => ({ tables })),
  standings: ['Ada', 'Bo', 'Cy'].map((name) => standing(name)),
  ...change,
})
