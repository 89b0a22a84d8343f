import { spelled, tally, type Token, worth } from './gems'

/** What the rules announce of one step of a turn, and keep in `last_turn`. Each step fills in its own fields. */
export interface TurnStep {
  gems?: Token[]
  paid?: Token[]
  gold?: number
  tier?: number
  bonus?: Token
  points?: number
}

const cardOf = ({ tier, bonus, points = 0 }: TurnStep) =>
  bonus ? `a tier ${tier} ${bonus} card${worth(points)}` : `a tier ${tier} card from the deck`

/** The words for each step, to follow a player's name. The steps are listed in the order in which they happen. */
export const STEP_PHRASES: Record<string, (step: TurnStep) => string> = {
  took: ({ gems = [] }) => `took ${spelled(tally(gems))}`,
  reserved: (step) => `reserved ${cardOf(step)}${step.gold ? ' and took a gold' : ''}`,
  bought: (step) => `bought ${cardOf(step)} for ${spelled(tally(step.paid ?? [])) || 'nothing'}`,
  passed: () => 'had to pass',
  returned: ({ gems = [] }) => `returned ${spelled(tally(gems))}`,
  visited: () => 'was visited by a noble',
}
