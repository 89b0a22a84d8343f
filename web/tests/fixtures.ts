import { createPinia, setActivePinia } from 'pinia'
import { vi } from 'vitest'
import type { GameEvent, Seat, Snapshot, Update } from '@/protocol'

export const seatsOf = (...names: string[]): Seat[] =>
  names.map((name, seat) => ({ seat, user: { id: `u${seat}`, name }, bot: null, connected: true }))

export const snapshot = (change: Partial<Snapshot> = {}): Snapshot => ({
  type: 'snapshot',
  id: 'g',
  kind: 'war',
  options: {},
  commitment: '',
  created_at: 't0',
  updated_at: 't0',
  timers: [],
  clocks: [],
  status: 'playing',
  stream: 's',
  version: 1,
  you: { role: 'player', seat: 0 },
  seats: seatsOf('Ada', 'Bo'),
  observers: [],
  phase: null,
  active: [0],
  legal: [{ type: 'play_turn' }],
  table: { stacks: {}, vars: {} },
  result: null,
  ...change,
})

export const update = (version: number, events: GameEvent[] = [], change: Partial<Update> = {}): Update => ({
  type: 'update',
  version,
  at: `t${version}`,
  events,
  status: 'playing',
  active: [0],
  legal: [{ type: 'play_turn' }],
  ...change,
})

export const phase = (name: string): GameEvent => ({ type: 'phase', phase: name })
export const set = (name: string, value: number): GameEvent => ({ type: 'set', path: [name], value })
export const acted: GameEvent = { type: 'acted', seat: 0 }

export const beforeStart = snapshot({ status: 'waiting', version: 0 })

/** The server's end of a websocket. */
export class FakeSocket {
  static OPEN = 1
  static all: FakeSocket[] = []
  readyState = 0
  sent: Record<string, unknown>[] = []
  onopen?: () => void
  onmessage?: (event: { data: string }) => void
  onclose?: (event: { code: number }) => void

  constructor(
    readonly url: string,
    readonly protocols: string[],
  ) {
    FakeSocket.all.push(this)
  }

  send = (frame: string) => this.sent.push(JSON.parse(frame))
  close = () => (this.readyState = 3)
  say = (message: object) => this.onmessage?.({ data: JSON.stringify(message) })
  hangUp = (code = 1006) => this.onclose?.({ code })

  accept() {
    this.readyState = FakeSocket.OPEN
    this.onopen?.()
  }
}

export const socket = () => FakeSocket.all.at(-1)!

/** Fresh stores, fake timers, and as much of a browser as the stores use. `serve` answers HTTP requests. */
export function fakeBrowser(serve: (url: string, init: RequestInit) => object | Promise<object> = () => ({})) {
  const stored = new Map<string, string>()
  FakeSocket.all = []
  vi.useFakeTimers()
  vi.clearAllTimers()
  vi.stubGlobal('WebSocket', FakeSocket)
  vi.stubGlobal('location', { origin: 'http://table.test', pathname: '/' })
  const window = new EventTarget()
  for (const name of ['addEventListener', 'removeEventListener', 'dispatchEvent'] as const) {
    vi.stubGlobal(name, window[name].bind(window))
  }
  vi.stubGlobal('document', { hidden: false })
  vi.stubGlobal('sessionStorage', {
    getItem: (key: string) => stored.get(key) ?? null,
    setItem: (key: string, value: string) => stored.set(key, value),
    removeItem: (key: string) => stored.delete(key),
  })
  vi.stubGlobal('localStorage', sessionStorage)
  vi.stubGlobal('navigator', { userActivation: { hasBeenActive: false } })
  vi.stubGlobal('fetch', async (url: string, init: RequestInit) => {
    const body = await serve(url, init)
    return { ok: !('code' in body), json: async () => body }
  })
  setActivePinia(createPinia())
}
