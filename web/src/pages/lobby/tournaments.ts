import { withoutRepeats } from '@/net/pages'
import type { TournamentSummary } from '@/protocol'

/** The user's own tournaments, then those that have not started, then live ones, which a latecomer may look for. */
export function worthShowing(listed: TournamentSummary[], userId: string | undefined): TournamentSummary[] {
  const current = withoutRepeats(listed).filter(({ status, you }) => status !== 'finished' && you !== 'removed')
  const own = current.filter(({ you, organiser }) => you === 'in' || you === 'no_show' || organiser.id === userId)
  const open = current.filter(({ status }) => status === 'open')
  const live = current.filter(({ move_seconds, you }) => !move_seconds && you !== 'left')
  return [...new Set([...own, ...open, ...live])]
}
