import type { Summary, User } from '@/protocol'
import { formatDeadline } from '@/words/deadlines'
import { nameAt } from '@/words/names'
import { verdict } from '@/words/outcome'
import { say, type Sentence, shortListOf } from '@/words/sentence'
import { stakesAndPace } from '@/words/stakes'
import type { Notice } from './notices'
import { deadlineOf, inviterOf, isRematch, isTurnOf, seatOf } from './summary'

function answerOf({ seats }: Summary, id: string) {
  if (seats.some(({ user }) => user?.id === id)) return 'accepted'
  return seats.some(({ reserved }) => reserved?.id === id) ? null : 'declined'
}

/** A notice's two lines. `title` is the name of the game. */
export function noticeWords({ type, game, before }: Notice, title: string, user: User | null): [Sentence, Sentence] {
  const own = seatOf(game, user)
  const others = game.seats.flatMap((seat) => (seat.user && seat.seat !== own ? nameAt(game.seats, seat.seat) : []))
  const company = others.length ? say`With ${shortListOf(others)}` : []
  const deadline = game.move_seconds && deadlineOf(game, user)
  const turn = deadline
    ? say`${company}${others.length ? ' · ' : ''}Move by ${formatDeadline(deadline.ends_at)}`
    : company
  switch (type) {
    case 'invited':
    case 'rematch': {
      if (game.tournament) return [say`Your tournament table is ready`, say`${title} · Sit down, or you lose the round`]
      const who = inviterOf(game, user) ?? { name: 'Somebody' }
      return [
        say`${who} ${isRematch(game, user) ? 'offers a rematch' : 'invites you'}`,
        say`${title} · ${stakesAndPace(game)}`,
      ]
    }
    case 'accepted':
    case 'declined': {
      const asked = before?.seats.flatMap(({ reserved }) => reserved ?? []) ?? []
      const who = asked.filter(({ id }) => id !== user?.id && answerOf(game, id) === type)
      return [who.length ? say`${shortListOf(who)} ${type}` : say`An invitation was ${type}`, say`${title}`]
    }
    case 'removed':
      if (game.tournament)
        return [say`Your tournament table has closed`, say`${title} · Open the tournament to see why`]
      return [say`You no longer have a seat`, say`${title} · The host took it back, or closed the table`]
    case 'started':
      return [say`${title} has started${isTurnOf(game, user) ? ': your turn' : ''}`, turn]
    case 'your_turn':
      return [say`Your turn in ${title}`, turn]
    case 'deadline_near':
      return [say`Time is running out in ${title}`, turn]
    case 'finished':
      return [
        say`${title}${others.length ? say` with ${shortListOf(others)}` : ''} is over`,
        game.result ? verdict(game.result, game.seats, own) : [],
      ]
  }
}
