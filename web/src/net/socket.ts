import { ref } from 'vue'
import { backoff } from './backoff'
import { startDiagnosis } from './diagnosis'
import { API, isBan, ownKey, regain } from './http'
import { tabToken } from './tabToken'

const CLOSED_UNAUTHENTICATED = 4401
export const CLOSED_NOT_FOUND = 4404
const CONNECT_MS = 8000
const STEADY_MS = 5000

/** Counts the sockets that have opened after a drop, which may have been an upgrade of the server. */
export const reopenings = ref(0)

interface Frame {
  type: string
}

/**
 * One function for each `type` of message. A type that is added to the protocol fails the type check until it has one.
 */
export type Handlers<Message extends Frame> = {
  [Type in Message['type']]: (message: Message & { type: Type }) => void
}

interface SocketOptions<Message extends Frame> {
  /** The socket's path. It is read at every attempt, so that it can name the version to resume from. */
  path(): string
  /** A socket that says nothing for this long counts as dropped. */
  silenceMs?: number
  /** Whether waiting costs the user something, so that attempts should follow closely. */
  urgent?(): boolean
  /** A message whose type has no handler here comes from a newer server, and is ignored. */
  handlers: Handlers<Message>
  onOpen(): void
  /** Follows the first message after each opening. Only by then has the server subscribed the socket to everything. */
  onReady?(): void
  onDrop(): void
  /** The server has said that trying again is pointless. */
  onRefused(code: number): void
}

export interface Socket {
  /** Does nothing while the socket is down. */
  send(message: object): void
  reopen(): void
  close(): void
}

/** A websocket that comes back by itself. */
export function openSocket<Message extends Frame>(options: SocketOptions<Message>): Socket {
  let socket: WebSocket | null = null
  let timer: ReturnType<typeof setTimeout> | undefined
  let failures = 0
  const handlers = new Map(Object.entries(options.handlers) as [string, (message: Message) => void][])
  const listening = new AbortController()
  const diagnosis = startDiagnosis()

  function after(ms: number | undefined, then: () => void) {
    clearTimeout(timer)
    if (ms !== undefined) timer = setTimeout(then, ms)
  }

  // A dead peer never answers a close, so nothing may wait for the old socket's events.
  function abandon() {
    clearTimeout(timer)
    if (!socket) return
    socket.onopen = socket.onmessage = socket.onclose = null
    socket.close()
    socket = null
  }

  function drop() {
    abandon()
    after(backoff(failures++, options.urgent?.()), connect)
    diagnosis.failed()
    options.onDrop()
  }

  /**
   * Connects again with a new cookie. A browser that keeps no cookies is refused every time, so repeats are delayed.
   */
  function retry() {
    if (failures > 0) return drop()
    failures++
    connect()
  }

  function refuse(code: number) {
    close()
    options.onRefused(code)
  }

  function connect() {
    abandon()
    const [token, user] = [tabToken.get(), ownKey()?.user]
    const login = token ? `bearer.${token}` : user && `user.${user}`
    const url = location.origin.replace(/^http/, 'ws') + API + options.path()
    let openedAt = Infinity
    let heard = 0
    const opened = (socket = new WebSocket(url, login ? ['facedown', login] : []))
    after(CONNECT_MS, drop)
    socket.onopen = () => {
      openedAt = Date.now()
      if (failures) reopenings.value++
      diagnosis.end()
      after(options.silenceMs, drop)
      options.onOpen()
    }
    socket.onmessage = ({ data }) => {
      const message: Message = JSON.parse(data)
      if (message.type !== 'error') failures = 0
      after(options.silenceMs, drop)
      handlers.get(message.type)?.(message)
      if (heard++ === 0) options.onReady?.()
    }
    socket.onclose = ({ code }) => {
      if (Date.now() - openedAt > STEADY_MS) failures = 0
      if (code !== CLOSED_UNAUTHENTICATED && code !== CLOSED_NOT_FOUND) return drop()
      const key = ownKey()
      if (code === CLOSED_NOT_FOUND || !key) return refuse(code)
      clearTimeout(timer)
      regain(key).then(
        (regained) => socket === opened && (regained ? retry() : refuse(code)),
        (error) => socket === opened && (isBan(error) ? refuse(code) : drop()),
      )
    }
  }

  function hurry() {
    if (!socket && !document.hidden) connect()
  }

  function close() {
    abandon()
    listening.abort()
    diagnosis.end()
  }

  // A socket from before the network came back may look alive, and take many seconds to prove dead.
  addEventListener('online', connect, { signal: listening.signal })
  for (const type of ['focus', 'visibilitychange']) addEventListener(type, hurry, { signal: listening.signal })
  connect()
  return {
    send(message) {
      if (socket?.readyState === WebSocket.OPEN) socket.send(JSON.stringify(message))
    },
    reopen: connect,
    close,
  }
}
