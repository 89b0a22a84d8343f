import { defineStore } from 'pinia'
import { ref } from 'vue'
import { useRouter } from 'vue-router'
import { useSession } from '@/account/session'
import { takeSeat } from '@/fairness/takeSeat'
import { useQuestions } from '@/feedback/questions'
import { useToasts } from '@/feedback/toasts'
import { gamePath } from '@/navigation/addresses'
import { isRefusal, request } from '@/net/http'
import { randomHex } from '@/net/random'
import type { Snapshot } from '@/protocol'
import { useOwnGames } from './ownGames'
import { keptSeat } from './summary'

const WITHDRAWN = 'That invitation is no longer open.'
const GIVE_UP_ROUND = {
  title: 'Give up this round?',
  text: 'You score no points for it, and get no further table until you join the tournament again.',
  choices: ['Give up the round'],
  cancel: 'Cancel',
}

/** Accepts and declines invitations. The lobby and a notice share it, so that only one answer is under way. */
export const useAnswers = defineStore('answers', () => {
  const session = useSession()
  const toasts = useToasts()
  const questions = useQuestions()
  const ownGames = useOwnGames()
  const router = useRouter()
  /** The id of the game that is being answered. */
  const busy = ref<string | null>(null)
  /** The games that were declined here. A tournament lists such a player as awaited until the table is settled. */
  const declined = ref<string[]>([])

  /** The table is read first, since the invitation may have been withdrawn, or answered in another tab. */
  async function answer(id: string, work: (table: Snapshot | null) => Promise<unknown>) {
    if (busy.value) return
    busy.value = id
    await toasts
      .attempt(async () => {
        const table = await request<Snapshot>('GET', `/games/${id}`).catch((error) => {
          if (!isRefusal(error, 'GAME_NOT_FOUND')) throw error
          return null
        })
        await work(table)
      })
      .finally(() => (busy.value = null))
    ownGames.refresh()
  }

  const accept = (id: string) =>
    answer(id, async (table) => {
      if (table && keptSeat(table, session.user)) {
        await takeSeat(table)
      } else if (!table || table.you.seat === null) {
        ownGames.forget(id)
        return toasts.show(WITHDRAWN)
      }
      router.push(gamePath(id))
    })

  async function decline(id: string, tournament = ownGames.find(id)?.tournament) {
    if (tournament && !(await questions.ask(GIVE_UP_ROUND))) return
    await answer(id, async (table) => {
      // After accepting in another tab, leaving would give up the game.
      if (table && table.you.seat !== null) return toasts.show('You have already accepted that invitation.')
      if (table && keptSeat(table, session.user)) {
        await request('POST', `/games/${id}/leave`, { id: randomHex(), before_start: true })
        declined.value.push(id)
      }
      ownGames.forget(id)
    })
  }

  return { busy, declined, accept, decline }
})
