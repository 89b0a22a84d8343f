import { expect, test } from 'vitest'
import { namesAmong } from '@/people/namesakes'
import { inSameOrder } from '@/people/sameOrder'

test('only names that can be taken for each other get a tag', () => {
  const users = ['Zoë', 'zoe', 'Bo'].map((name, number) => ({ id: `u00000000000000a${number}`, name }))
  expect(users.map(namesAmong(users)).map(({ tag }) => tag)).toEqual(['#00a0', '#00a1', undefined])
})

test('a newcomer goes to the end of a list that is shown', () => {
  const people = (ids: string) => [...ids].map((id) => ({ id }))
  expect(inSameOrder(people('dbc'), people('abde'))).toEqual(people('dbae'))
})
