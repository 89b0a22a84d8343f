import { expect, test } from 'vitest'
import { againstPeople } from '@/lists/tally'

const row = (kind: string, won: number, lost: number) => ({ kind, won, drawn: 0, lost })

test('games against people are what is left without those against bots', () => {
  const kinds = [row('war', 3, 2), row('zing', 1, 0), row('go', 0, 1)]
  const against_bots = [row('war', 2, 0), row('zing', 1, 0)]
  expect(againstPeople({ kinds, against_bots })).toEqual([row('war', 1, 2), row('go', 0, 1)])
  expect(againstPeople({ kinds })).toEqual(kinds)
})
