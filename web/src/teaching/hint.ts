import { computed, onScopeDispose, type Ref, ref, shallowRef } from 'vue'
import { useToasts } from '@/feedback/toasts'
import { hasBetterBot } from '@/kinds/botLevels'
import { useKinds } from '@/kinds/kinds'
import { backoff, pause } from '@/net/backoff'
import { isRefusal, Refusal, request } from '@/net/http'
import type { Hint, Snapshot, Update } from '@/protocol'

const BOT_PREFIX = 'bot-'
/** The events that leave a position as it is. */
const AROUND_THE_GAME = ['seat', 'observer', 'timer', 'pace', 'announce']
/** On a new server, compiling a bot takes about as long as this many tries. */
const TRIES = 6
const NO_HINT = 'No hint'

export function allowsHints({ status, rated, tournament, seats, you }: Snapshot): boolean {
  if (status !== 'playing' || rated || tournament || you.seat === null) return false
  return seats.every(({ seat, user, resigned, out }) =>
    seat === you.seat ? !resigned && !out : user?.id.startsWith(BOT_PREFIX),
  )
}

/** The hint for the position on the table. `mayMove` says whether the player is being asked to decide. */
export function useHint(settled: Readonly<Ref<Snapshot>>, mayMove: () => boolean) {
  const toasts = useToasts()
  const kinds = useKinds()
  const answer = shallowRef<Hint | null>(null)
  const loading = ref(false)
  /** The version at which the position last changed. It is ahead of the table while updates are acted out. */
  const changedAt = ref(settled.value.version)
  /** Counts the requests that the player has made or dropped, so that a late answer can tell that it is not wanted. */
  let wish = 0

  const offered = computed(() => allowsHints(settled.value) && hasBetterBot(kinds.find(settled.value.kind)))
  const hint = computed(() => {
    const version = answer.value?.version ?? -1
    return mayMove() && changedAt.value <= version && changedAt.value <= settled.value.version ? answer.value : null
  })

  /** Call this with each message of the game as it arrives. */
  function notice(message: Snapshot | Update) {
    const events = message.type === 'update' ? message.events : null
    if (!events || events.some(({ type }) => !AROUND_THE_GAME.includes(type))) changedAt.value = message.version
    const hasMoved = events?.some((event) => event.type === 'acted' && event.seat === settled.value.you.seat)
    if (hasMoved || !message.legal.length) drop()
  }

  function drop() {
    wish++
    answer.value = null
    loading.value = false
  }

  async function ask() {
    if (loading.value) return
    if (!mayMove()) return toasts.show('You can have a hint when it is your turn.')
    const mine = ++wish
    loading.value = true
    for (let tries = 1; tries <= TRIES && mine === wish; tries++) {
      try {
        const found = await request<Hint>('GET', `/games/${settled.value.id}/hint`)
        if (mine !== wish) return
        answer.value = found
        // Where several seats choose at once, another may have moved meanwhile, and the question still stands.
        if (found.version >= changedAt.value) break
      } catch (error) {
        if (!(error instanceof Refusal)) throw error
        if (mine !== wish) return
        const triesAgain = isRefusal(error, 'UNAVAILABLE') && tries < TRIES
        if (!triesAgain || tries === 1) toasts.show(`${NO_HINT} ${triesAgain ? 'yet' : 'now'}. ${error.message}`)
        if (!triesAgain) break
        await pause(backoff(tries, true))
      }
    }
    if (mine === wish) loading.value = false
    if (hint.value) toasts.toasts.filter(({ message }) => message.startsWith(NO_HINT)).forEach(toasts.dismiss)
  }

  onScopeDispose(drop)
  return { offered, hint, loading, ask, drop, notice }
}
