import { ref } from 'vue'
import { isRefusal, send } from './http'

const NO_SOCKETS =
  'The server answers, but no WebSocket gets through to it. This network may block them, ' +
  'or a proxy in front of the server does not pass on the Upgrade header.'

/** Why this page's sockets do not open, when that is not simply an outage. */
export const socketObstacle = ref<string | null>(null)

export interface Diagnosis {
  /** Call this when an attempt to open the socket has failed. */
  failed(): Promise<void>
  /** Call this when the socket has opened, since later failures are outages, or when it is no longer wanted. */
  end(): void
}

/** A browser never says why a socket was refused, so a plain request asks in its place. */
export function startDiagnosis(): Diagnosis {
  let ended = false
  let asking = false
  let serverAnswered = false

  async function failed() {
    if (ended || asking) return
    asking = true
    // This request changes nothing, and since it is a POST, the server checks its origin just as a socket's.
    const error = await send('POST', '/sessions/challenge').then(
      () => null,
      (error: unknown) => error,
    )
    asking = false
    if (ended) return
    // One answer proves nothing, since the server may have come back just after the socket failed.
    if (!error) socketObstacle.value = serverAnswered ? NO_SOCKETS : null
    else socketObstacle.value = isRefusal(error, 'FORBIDDEN', 'RATE_LIMITED') ? error.message : null
    serverAnswered = !error
  }

  function end() {
    ended = true
    socketObstacle.value = null
  }

  return { failed, end }
}
