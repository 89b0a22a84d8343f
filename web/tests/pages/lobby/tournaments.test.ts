import { expect, test } from 'vitest'
import { worthShowing } from '@/pages/lobby/tournaments'
import { night } from '../../tournaments/night'

test('the lobby shows one’s own tournaments first, and no stranger’s league that is under way', () => {
  const listed = [
    night([[]], { id: 'league', you: null, move_seconds: 86400 }),
    night([[]], { id: 'live', you: null }),
    night([], { id: 'open', you: null }),
    night([], { id: 'barred', you: 'removed' }),
    night([[]], { id: 'missed', you: 'no_show', move_seconds: 86400 }),
    night([[]], { id: 'over', status: 'finished' }),
  ]
  expect(worthShowing(listed, 'ada').map(({ id }) => id)).toEqual(['missed', 'open', 'live'])
})
