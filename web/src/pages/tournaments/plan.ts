import { chosenOptions, fieldsOf } from '@/controls/optionFields'
import { usualCount } from '@/kinds/playerCounts'
import { canBeRated, canBeSlow, CLOCKS, type Pace, paceOptions, usualPace } from '@/newTable/paces'
import type { Kind, OpenTournament, Tournament } from '@/protocol'

export const SECONDS_TO_SIT = [30, 60, 120, 300, 600, 1200]
export const BREAK_SECONDS = [5, 15, 60, 300, 900]

/** What the organiser has chosen so far. `rounds` is empty where the server is to decide. */
export interface Plan {
  name: string
  system: Tournament['system']
  rounds: number | ''
  pace: Pace
  rated: boolean
  play: boolean
  secondsToSit: number
  /** In a slow tournament. Null means as long as for a move. */
  slowSecondsToSit: number | null
  breakSeconds: number
  seats: number
  values: Record<string, unknown>
}

export const tableSizes = (kind: Kind) => kind.seat_counts.filter((count) => count > 1)

/** A tournament's tables have no observers. */
export const gameFields = (kind: Kind) => fieldsOf(kind.options).filter(({ key }) => key !== 'observers')

/** The choices that start afresh with another game. */
export const choicesFor = (kind: Kind): Pick<Plan, 'seats' | 'values'> => ({
  seats: usualCount(tableSizes(kind)),
  values: Object.fromEntries(gameFields(kind).map(({ key, initial }) => [key, initial])),
})

export const usualPlan = (kind: Kind): Plan => ({
  name: 'Game night',
  system: 'swiss',
  rounds: '',
  // Without a clock, one idle player holds up the round for everybody.
  pace: { ...usualPace(), clock: CLOCKS.find(({ initial }) => initial === 600)! },
  rated: false,
  play: true,
  secondsToSit: 300,
  slowSecondsToSit: null,
  breakSeconds: 15,
  ...choicesFor(kind),
})

export function requestFor(kind: Kind, plan: Plan): OpenTournament {
  const isSlow = plan.pace.mode === 'slow' && canBeSlow(kind)
  return {
    name: plan.name,
    kind: kind.kind,
    system: plan.system,
    seats: plan.seats,
    rounds: plan.rounds || null,
    options: {
      ...chosenOptions(gameFields(kind), plan.values),
      ...paceOptions(kind, plan.pace),
      ...(plan.rated && canBeRated(kind) && { rated: true }),
    },
    wait_seconds: isSlow ? plan.slowSecondsToSit : plan.secondsToSit,
    break_seconds: plan.breakSeconds,
    play: plan.play,
  }
}
