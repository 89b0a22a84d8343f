import { expect, test } from 'vitest'
import { sentenceOf } from '@/pages/admin/actWords'
import { gameIdIn } from '@/pages/admin/tables'
import type { AdminAct } from '@/protocol'
import { plain } from '@/words/sentence'

const [by, user] = [
  { id: 'u0', name: 'Ada' },
  { id: 'u1', name: 'Bo' },
]

test.each([
  [{ type: 'ban', by, user }, 'Ada banned Bo.'],
  [{ type: 'make_admin', by: null, operator: 'root', user }, 'root (command line) made Bo an admin.'],
  [{ type: 'use_link', by: null, user }, 'A device logged in as Bo with a link from the command line.'],
  [{ type: 'remove_message', by }, 'Ada removed a message by a member.'],
  [{ type: 'from_the_future', by }, 'Ada did something else (from_the_future).'],
])('the log tells of %o', (act, sentence) => {
  expect(plain(sentenceOf({ at: '', ...act } as AdminAct))).toBe(sentence)
})

test.each([
  ['https://club.test/tables/game/0a1b2c?step=4', '0a1b2c'],
  [' 0a1b2c ', '0a1b2c'],
  ['https://club.test/lobby', null],
])('the game in “%s” is %s', (pasted, id) => {
  expect(gameIdIn(pasted)).toBe(id)
})
