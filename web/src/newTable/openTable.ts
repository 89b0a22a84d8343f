import { ref } from 'vue'
import { useRouter } from 'vue-router'
import { useSession } from '@/account/session'
import { takeSeat } from '@/fairness/takeSeat'
import { useQuestions } from '@/feedback/questions'
import { useToasts } from '@/feedback/toasts'
import { gamePath } from '@/navigation/addresses'
import { isRefusal, request } from '@/net/http'
import { randomHex } from '@/net/random'
import type { OpenTable, Snapshot, User } from '@/protocol'

const GO_THERE = 'Go to that table'
const REPLACE = 'Close it and open this one'

/** Opens a table, sits down once its commitment is known, and goes there. */
export function useOpenTable() {
  const session = useSession()
  const toasts = useToasts()
  const questions = useQuestions()
  const router = useRouter()
  const busy = ref(false)

  async function create(table: OpenTable): Promise<void> {
    try {
      const opened = await request<Snapshot>('POST', '/games', table)
      // Should this fail, the seat is still kept, and can be taken at the table.
      await toasts.attempt(() => takeSeat(opened))
      router.push(gamePath(opened.id))
    } catch (error) {
      if (!isRefusal(error, 'TABLE_LIMIT') || !error.gameId) throw error
      const choice = await questions.ask({
        title: 'You already have a table waiting',
        text: 'Nobody has joined it yet, and you can keep only one such table open.',
        choices: [REPLACE, GO_THERE],
        cancel: 'Cancel',
      })
      if (choice === GO_THERE) router.push(gamePath(error.gameId))
      if (choice === REPLACE) await replace(error.gameId, table)
    }
  }

  async function replace(gameId: string, table: OpenTable) {
    // A friend may have sat down while the question was open, and leaving would then forfeit.
    const old = await request<Snapshot>('GET', `/games/${gameId}`)
    if (old.status !== 'waiting') return router.push(gamePath(gameId))
    await request('POST', `/games/${gameId}/leave`, { id: randomHex(), before_start: true })
    await create(table)
  }

  async function open(wish: OpenTable, guests: User[] = []) {
    if (busy.value) return
    const invite = guests.map(({ id }) => id)
    const table = { ...wish, id: randomHex(), reserve: true, invite }
    busy.value = true
    await toasts.attempt(() => session.withLogin(() => create(table)))
    busy.value = false
  }

  return { busy, open }
}
