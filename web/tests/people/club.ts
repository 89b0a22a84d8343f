import { vi } from 'vitest'
import { useSession } from '@/account/session'
import { useUserFeed } from '@/people/userFeed'
import type { Summary } from '@/protocol'
import { fakeBrowser, seatsOf, snapshot, socket } from '../fixtures'

export const [ada, bo] = [
  { id: 'u0', name: 'Ada' },
  { id: 'u1', name: 'Bo' },
]
const PAGE = 3

/** A slow game in which it is Ada's turn. */
export const slow = (id: string, endsAt = '2030-01-02T12:00:00Z', change: Partial<Summary> = {}): Summary => ({
  ...snapshot({ id, phase: null, timers: [{ kind: 'clock', seat: 0, seconds: 86400, ends_at: endsAt }] }),
  move_seconds: 86400,
  ...change,
})

/** Bo's table, at which a seat is kept for Ada. */
export const invitation = (id: string): Summary => ({
  ...snapshot({ id, status: 'waiting', active: [], you: { role: 'spectator', seat: null } }),
  host: bo,
  seats: [{ seat: 0, user: null, bot: null, connected: false, reserved: ada, invited_by: bo }, seatsOf('', 'Bo')[1]!],
})

/** Ada's browser, with her socket open, and a server whose `games` a test may change. */
export async function club(...games: Summary[]) {
  const server = { games, requests: [] as string[] }
  fakeBrowser((url, { method }) => {
    const { pathname, searchParams } = new URL(url, 'http://table.test')
    server.requests.push(`${method} ${pathname.replace('/api/v1', '')}`)
    const id = pathname.split('/')[4]
    if (id) return server.games.find((game) => game.id === id) ?? { code: 'GAME_NOT_FOUND', message: 'Gone.' }
    const found = server.games.filter(({ status }) => status === searchParams.get('status'))
    const from = Number(searchParams.get('cursor'))
    return { games: found.slice(from, from + PAGE), next: from + PAGE < found.length ? String(from + PAGE) : null }
  })
  useSession().user = ada
  useUserFeed()
  socket().accept()

  async function tell(type: string, ...ids: string[]) {
    for (const id of ids) socket().say({ type, game_id: id })
    await vi.advanceTimersByTimeAsync(500)
  }

  await vi.advanceTimersByTimeAsync(0)
  server.requests = []
  return { server, tell }
}
