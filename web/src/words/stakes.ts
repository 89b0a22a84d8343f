import type { Summary } from '@/protocol'
import { paceOf } from './deadlines'

/** What a table's result counts for: "Tournament", "Rated", both or neither. */
export const stakesOf = ({ tournament, rated }: Pick<Summary, 'tournament' | 'rated'>) =>
  [tournament && 'Tournament', rated && 'Rated'].filter((word) => typeof word === 'string')

/** Such as "Rated · Live, 5 min + 5 s". */
export const stakesAndPace = (game: Summary) => [...stakesOf(game), paceOf(game)].join(' · ')
