import { expect, test } from 'vitest'
import { parseQuery, stringifyQuery } from 'vue-router'
import { queryFor, readBookmark } from '@/replay/bookmark'

test.each([
  [stringifyQuery(queryFor({ step: 7, view: 0 })), { step: 7, view: 0 }],
  [stringifyQuery(queryFor({ step: 0, view: 'all' })), { step: 0, view: 'all' }],
  [stringifyQuery(queryFor({ step: 2, view: 'all', review: 0 })), { step: 2, view: 'all', review: 0 }],
  ['?step=1&review=2', { step: 1, view: 'all' }],
  ['?step=-3&as=2', { step: 0, view: 'all' }],
  ['?step=1.5&as=', { step: 0, view: 'all' }],
  ['?step', { step: 0, view: 'all' }],
  ['?step=4&step=5', { step: 4, view: 'all' }],
  ['?as=1', null],
])('the address %s is read as %j', (search, bookmark) => expect(readBookmark(parseQuery(search), 2)).toEqual(bookmark))
