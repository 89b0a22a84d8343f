import { expect, test } from 'vitest'
import { readBookmark, searchFor } from '@/replay/bookmark'

test.each([
  [searchFor({ step: 7, view: 0 }), { step: 7, view: 0 }],
  [searchFor({ step: 0, view: 'all' }), { step: 0, view: 'all' }],
  ['?step=-3&as=2', { step: 0, view: 'all' }],
  ['?step=1.5&as=', { step: 0, view: 'all' }],
  ['?as=1', null],
])('the address %s is read as %j', (search, bookmark) => expect(readBookmark(search, 2)).toEqual(bookmark))
