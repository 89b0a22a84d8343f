/** What is asked before a step that cannot be taken back. */
import type { Question } from '@/feedback/questions'
import type { Tournament, User } from '@/protocol'
import { isUndecided, placeOf, tablesOf } from '@/tournaments/rounds'
import { counted } from '@/words/sentence'
import { isolated } from '@/words/text'
import { playersIn } from './nextStep'

const question = (title: string, text: string, choice: string): Question => ({
  title,
  text,
  choices: [choice],
  cancel: 'Cancel',
})

function hasGame(tournament: Tournament, userId: string | undefined): boolean {
  const place = placeOf(tournament, userId)
  return place !== undefined && isUndecided(place.table)
}

export const beforeStarting = (tournament: Tournament) =>
  question(
    `Start with ${counted(playersIn(tournament), 'player')}?`,
    'The first round is paired at once. Whoever joins later plays from the next round.',
    'Start',
  )

/** Before the start, leaving costs nothing, and nothing is asked. */
export function beforeLeaving(tournament: Tournament, userId: string | undefined): Question | null {
  if (tournament.status === 'open') return null
  const cost = hasGame(tournament, userId) ? 'You lose this round’s game. ' : ''
  const later = tournament.takes_players ? ', and can join again while it goes on' : ''
  return question('Leave the tournament?', `${cost}You keep your points${later}.`, 'Leave')
}

export function beforeEnding(tournament: Tournament): Question {
  if (tournament.status === 'open') return question('Call it off?', 'It ends before it has begun.', 'Call it off')
  const undecided = tablesOf(tournament).filter(isUndecided)
  const closing = undecided.some(({ status }) => status === 'waiting')
    ? ' Tables that have not started are closed, and score nothing.'
    : ''
  const text = undecided.length
    ? `Games under way are played out, and no other round follows.${closing}`
    : 'The standings become final as they are.'
  return question('End the tournament?', text, 'End it')
}

export function beforeRemoving(tournament: Tournament, { id, name }: User): Question {
  const cost = hasGame(tournament, id) ? 'They lose this round’s game, and cannot' : 'They cannot'
  return question(`Remove ${isolated(name)}?`, `${cost} join this tournament again.`, 'Remove')
}
