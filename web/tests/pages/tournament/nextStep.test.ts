import { expect, test } from 'vitest'
import { nextStep } from '@/pages/tournament/nextStep'
import type { Tournament } from '@/protocol'
import { plain } from '@/words/sentence'
import { absent, night, seat, standing, table } from '../../tournaments/night'

function told(tournament: Tournament, userId = 'ada') {
  const { line, action } = nextStep(tournament, userId)
  return action ? `${plain(line)} [${action}]` : plain(line)
}

const playing = table('playing', seat('Bo'), seat('Cy'))

test('before the start, a visitor joins, a player waits and the organiser starts', () => {
  expect(told(night([], { you: null }))).toBe('Join to play [join]')
  expect(told(night([]))).toBe('You are in. Wait for Cy to start')
  expect(told(night([]), 'cy')).toBe('Start when everybody has joined')
  expect(told(night([], { standings: [standing('Cy')] }), 'cy')).toBe('Send the link to your players')
})

test('a player is led to their table until it is decided', () => {
  expect(told(night([[table('waiting', absent('Ada'), seat('Bo'))]]))).toBe('Sit down with Bo [sit]')
  expect(told(night([[table('waiting', seat('Ada'), absent('Bo'))]]))).toBe('Your table is waiting for Bo [return]')
  expect(told(night([[playing]]), 'bo')).toBe('Your game is on [return]')
  expect(told(night([[playing, table('bye', seat('Ada', 1))]]))).toBe('Waiting for 1 game to end')
})

test('somebody who is not in can join while a round is still to come', () => {
  expect(told(night([[playing]], { you: null }))).toBe('Join to play from the next round [join]')
  expect(told(night([[playing]], { you: 'no_show' }))).toBe('Join again to play the next round [rejoin]')
  expect(told(night([[playing]], { you: 'no_show', is_last_round: true }))).not.toContain('[')
  expect(told(night([[playing]], { you: 'removed' }))).toBe('You were taken out of this tournament')
})

test('a player who joins again is not led to the game that began without them', () => {
  expect(told(night([[table('playing', absent('Ada'), seat('Bo'), seat('Cy'))]]))).toBe('Waiting for 1 game to end')
})

test('a player who is out of a game that goes on is not sent back to it', () => {
  expect(nextStep(night([[playing]]), 'bo', true).action).toBeUndefined()
})

test('the end names all in first place, unless nobody has scored', () => {
  const ended = (...standings: Tournament['standings']) => night([[]], { status: 'finished', standings })
  expect(told(ended(standing('Ada', 1, 2), standing('Bo', 2, 1)))).toBe('You win the tournament!')
  expect(told(ended(standing('Ada', 1, 1), standing('Bo', 1, 1)))).toBe('Ada and Bo share first place')
  expect(told(ended(standing('Ada'), standing('Bo')))).toBe('The tournament is over, with no winner')
})
