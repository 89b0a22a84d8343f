import { expect, test, vi } from 'vitest'
import type { Router } from 'vue-router'
import { reopenings } from '@/net/socket'
import { followUpgrades, hasOwnSocket, outdated, reportedBuild } from '@/push/upgrades'
import { fakeBrowser } from '../fixtures'

const [OLD, NEW] = ['assets/index-old.js', 'assets/index-new.js']

test('a page asks for the build when a socket reopens, unless its own socket says that nothing has changed', async () => {
  let served = OLD
  const fetched = vi.fn(async () => ({ text: async () => served }))
  fakeBrowser()
  vi.stubGlobal('fetch', fetched)
  vi.stubGlobal('document', { hidden: false, head: { innerHTML: OLD } })
  followUpgrades({ currentRoute: { value: { name: 'game' } }, afterEach() {} } as unknown as Router)

  async function after(change: () => unknown) {
    change()
    await vi.advanceTimersByTimeAsync(0)
    return [fetched.mock.calls.length, outdated.value]
  }

  expect(await after(() => reopenings.value++)).toEqual([1, false])
  hasOwnSocket.value = true
  expect(await after(() => reopenings.value++)).toEqual([1, false])
  expect(await after(() => (reportedBuild.value = { script: OLD }))).toEqual([1, false])
  served = NEW
  expect(await after(() => (reportedBuild.value = { script: NEW }))).toEqual([2, true])
})
