import { defineStore } from 'pinia'
import { computed, ref, shallowRef } from 'vue'
import { useToasts } from '@/feedback/toasts'
import { backoff } from '@/net/backoff'
import { type Expected, expected } from '@/net/expected'
import { query } from '@/net/http'
import { randomHex } from '@/net/random'
import { CLOSED_NOT_FOUND, type Handlers, openSocket, type Socket } from '@/net/socket'
import type {
  Action,
  ActionFrame,
  Chat,
  ChatFrame,
  ChatHistory,
  ChatRemoved,
  ErrorMessage,
  GameMessage,
  Heartbeat,
  Rematch,
  Snapshot,
  Update,
} from '@/protocol'
import { applyUpdate } from '@/protocol/reducer'

/** The socket counts as dropped after two missed heartbeats, and a little slack. */
const SILENCE_MS = 11_000

type TalkMessage = ChatFrame | ChatRemoved

interface Command {
  frame: ActionFrame
  listed: boolean
  failures: number
}

/** A follower is given every snapshot, and between snapshots every update once and in order. */
type Follower = (message: Snapshot | Update) => void

/**
 * Of the updates that were missed, only the newest says what is legal. Until it comes, a seat that is active and has
 * not been asked anew still has the choices that it had.
 */
function withLegal(update: Update, { you: { seat }, legal, forms, guide }: Snapshot): Update {
  if (seat === null || update.legal.length || !update.active.includes(seat)) return update
  const asked = update.events.some((event) => event.type === 'ask' && event.seats.includes(seat))
  return asked ? update : { ...update, legal, forms, guide }
}

/** The open game as the server last told it, and the commands that it has not answered yet. */
export const useConnection = defineStore('connection', () => {
  const toasts = useToasts()
  const latest = shallowRef<Snapshot | null>(null)
  const state = ref<'connecting' | 'open' | 'down' | 'missing' | 'unauthenticated'>('connecting')
  /** Why a game that exists cannot be shown: its rules are gone. */
  const obstacle = ref<string | null>(null)
  /** Counts the times that the socket has opened without bringing the talk, which then has to be fetched. */
  const openings = ref(0)
  /** The talk that the socket brings when it resumes a game. */
  const comingTalk = shallowRef<Expected<Chat> | null>(null)
  const rematch = shallowRef<Rematch | null>(null)
  const outbox = shallowRef<Command[]>([])
  /** The version that answered our last listed action. The legal actions of earlier versions may not be sent again. */
  const answeredAt = ref(0)
  const pending = computed(() => outbox.value.find((command) => command.listed)?.frame.action ?? null)
  const followers = new Set<Follower>()
  const listeners = new Set<(message: TalkMessage) => void>()
  let socket: Socket | null = null
  let resumable = false

  const awaited = (id?: string | null) => outbox.value.find((command) => command.frame.id === id)
  const resend = () => outbox.value.forEach((command) => socket?.send(command.frame))

  function settle(id?: string | null, version?: number) {
    const command = awaited(id)
    if (!command) return
    if (command.listed && version !== undefined) answeredAt.value = version
    outbox.value = outbox.value.filter((other) => other !== command)
  }

  function startAfresh() {
    resumable = false
    socket?.reopen()
  }

  function onSnapshot(snapshot: Snapshot) {
    if (latest.value?.stream !== snapshot.stream) {
      if (pending.value) toasts.show('Your move was not played: you no longer have that seat.')
      outbox.value = []
      answeredAt.value = 0
    }
    resumable = true
    latest.value = snapshot
    followers.forEach((follower) => follower(snapshot))
  }

  function onUpdate(update: Update) {
    settle(update.action_id, update.version)
    if (!latest.value || update.version <= latest.value.version) return
    if (update.version > latest.value.version + 1) return socket?.reopen()
    const whole = withLegal(update, latest.value)
    try {
      latest.value = applyUpdate(latest.value, whole)
    } catch {
      return startAfresh()
    }
    followers.forEach((follower) => follower(whole))
  }

  function onError({ action_id, code, message, retry_after }: ErrorMessage) {
    // Most outages end too soon to be worth a toast. One that lasts, such as a full disk, comes with `retry_after`.
    const lasts = code === 'UNAVAILABLE' && retry_after
    if (lasts && !toasts.toasts.some((toast) => toast.message === message)) toasts.show(message)
    if (code === 'NOT_FOUND') obstacle.value = message
    const command = awaited(action_id)
    if (!command) return
    if (code === 'UNAVAILABLE' || code === 'RATE_LIMITED') {
      setTimeout(() => awaited(action_id) && socket?.send(command.frame), backoff(command.failures++, true))
      return
    }
    settle(action_id)
    // The table itself shows that the game is over.
    if (code !== 'GAME_OVER') toasts.show(message)
  }

  function onHeartbeat({ version }: Heartbeat) {
    if (version > (latest.value?.version ?? -1)) socket?.reopen()
    // Five quiet seconds with a command outstanding mean that the command or its answer was lost.
    else resend()
  }

  const onTalk = (message: TalkMessage) => listeners.forEach((listener) => listener(message))

  const handlers: Handlers<GameMessage | TalkMessage | ChatHistory> = {
    snapshot: onSnapshot,
    update: onUpdate,
    error: onError,
    ack: ({ action_id, version }) => settle(action_id, version),
    rematch: (offer) => (rematch.value = offer),
    heartbeat: onHeartbeat,
    chat: onTalk,
    chat_removed: onTalk,
    chat_history: ({ chat }) => comingTalk.value?.give(chat),
  }

  function close() {
    socket?.close()
    socket = null
    comingTalk.value?.abandon()
    latest.value = rematch.value = null
    outbox.value = []
  }

  /**
   * Opens the game's socket. Call it again after a change of login, which the server reads only when a socket opens.
   */
  function open(id: string) {
    socket?.close()
    resumable = false
    state.value = 'connecting'
    obstacle.value = null
    let from: Snapshot | null = null
    socket = openSocket<GameMessage | TalkMessage | ChatHistory>({
      path() {
        from = resumable ? latest.value : null
        const resume = from && { stream: from.stream, after: from.version, seat: from.you.seat }
        return `/games/${id}/ws${query({ ...resume, chat: true, catch_up: from && true })}`
      },
      silenceMs: SILENCE_MS,
      // A player's clock runs as soon as the server is back. Watchers, who may be thousands, can wait.
      urgent: () => latest.value !== null && latest.value.you.seat !== null && !latest.value.result,
      handlers,
      onOpen() {
        state.value = 'open'
        resend()
      },
      onReady: () => (from ? (comingTalk.value = expected()) : openings.value++),
      onDrop() {
        state.value = 'down'
        comingTalk.value?.abandon()
      },
      onRefused(code) {
        close()
        state.value = code === CLOSED_NOT_FOUND ? 'missing' : 'unauthenticated'
      },
    })
  }

  function submit(action: Action, version: number | undefined, listed: boolean) {
    const frame: ActionFrame = { type: 'action', id: randomHex(), version, action }
    outbox.value = [...outbox.value, { frame, listed, failures: 0 }]
    socket?.send(frame)
  }

  /** Sends an action from `legal`, one at a time. `version` is the one that the player was looking at. */
  function act(action: Action, version: number) {
    if (!pending.value) submit(action, version, true)
  }

  /** Sends an action that is accepted unlisted, such as resigning. */
  function tell(action: Action) {
    submit(action, latest.value?.version, false)
  }

  function follow(follower: Follower): () => void {
    followers.add(follower)
    return () => followers.delete(follower)
  }

  /** A listener is given each message of talk, and each removal of one. */
  function listen(listener: (message: TalkMessage) => void): () => void {
    listeners.add(listener)
    return () => listeners.delete(listener)
  }

  return {
    latest,
    state,
    openings,
    comingTalk,
    obstacle,
    rematch,
    pending,
    answeredAt,
    open,
    close,
    act,
    tell,
    follow,
    listen,
  }
})
