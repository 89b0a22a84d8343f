import { computed, onScopeDispose, ref, type Ref, watch } from 'vue'
import { useRouter } from 'vue-router'
import { useSession } from '@/account/session'
import { takeSeat } from '@/fairness/takeSeat'
import { useLoading } from '@/feedback/loading'
import { useToasts } from '@/feedback/toasts'
import { gamePath } from '@/navigation/addresses'
import { request } from '@/net/http'
import { randomHex } from '@/net/random'
import type { CurrentRematch, Snapshot } from '@/protocol'
import { useConnection } from '@/table/connection'

/** The socket announces only a new offer, so the page has to ask whether the offer was taken up or withdrawn. */
const POLL_MS = 3000

export function useRematch(game: Readonly<Ref<Snapshot>>) {
  const connection = useConnection()
  const session = useSession()
  const toasts = useToasts()
  const router = useRouter()
  const path = `/games/${game.value.id}/rematch`
  const busy = ref(false)
  const declined = ref<string>()
  const offer = computed(() => (connection.rematch?.game_id === declined.value ? null : connection.rematch))
  /** An offer by somebody else, which is still open. */
  const invitation = computed(() =>
    offer.value?.status === 'waiting' && offer.value.by.id !== session.user?.id ? offer.value : null,
  )

  const { load: ask } = useLoading(async () => {
    const before = connection.rematch
    const answer = await request<CurrentRematch>('GET', path)
    if (connection.rematch === before && connection.latest?.id === game.value.id) connection.rematch = answer.rematch
  })

  /** Offering and accepting are the same: find the table, and take the seat that is kept there. */
  async function play() {
    if (busy.value) return
    busy.value = true
    await toasts.attempt(async () => {
      const table = await request<Snapshot>('POST', path, { id: randomHex() })
      const open = table.status === 'waiting' && table.you.seat === null
      if (open && table.seats.some(({ user, reserved }) => !user && (!reserved || reserved.id === session.user?.id))) {
        await takeSeat(table)
      }
      router.push(gamePath(table.id))
    })
    busy.value = false
  }

  function decline() {
    declined.value = offer.value?.game_id
    // A refusal here can only mean that the offer is gone already.
    request('POST', `/games/${declined.value}/leave`, { id: randomHex(), before_start: true }).catch(() => {})
  }

  watch(
    () => game.value.result !== null && connection.state === 'open',
    (over) => over && ask(),
    { immediate: true },
  )
  const poll = setInterval(() => offer.value?.status === 'waiting' && ask(), POLL_MS)
  onScopeDispose(() => clearInterval(poll))
  return { offer, invitation, busy, play, decline }
}

export type RematchState = ReturnType<typeof useRematch>
