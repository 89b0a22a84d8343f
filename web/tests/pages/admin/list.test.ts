import { expect, test, vi } from 'vitest'
import { effectScope, ref } from 'vue'
import { useList } from '@/pages/admin/list'
import { fakeBrowser } from '../../fixtures'

test('a list keeps its pages when it is fetched again, and starts anew for another subject', async () => {
  fakeBrowser()
  const subject = ref('a')
  const fetchPage = async (cursor: string | null) => ({
    items: [subject.value + (cursor ?? 1)],
    next: cursor ? null : '2',
  })
  const list = effectScope().run(() => useList(fetchPage, subject))!
  await list.more()
  await list.load()
  expect([list.items, list.hasMore]).toEqual([['a1', 'a2'], false])
  subject.value = 'b'
  await vi.advanceTimersByTimeAsync(0)
  expect([list.items, list.hasMore]).toEqual([['b1'], true])
})
