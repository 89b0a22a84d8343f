import { expect, test } from 'vitest'
import { readPasted } from '@/account/pasted'

test.each([
  ['Join us: https://club.test/lobby#invite=a-B_1. See you!', 'invitation', 'a-B_1'],
  ['https://club.test/tables/lobby#link=u0.s3cret', 'device link', 'u0.s3cret'],
  [' 7K3M 9QXD-AAAA ', 'code', '7K3M 9QXD-AAAA'],
  ['https://club.test/lobby#invite=', 'other link', 'https://club.test/lobby#invite='],
])('“%s” is read as: %s', (text, type, code) => {
  expect(readPasted(text)).toEqual({ type, code })
})
