import { type Ref, watch } from 'vue'
import { useRouter } from 'vue-router'
import { useSession } from '@/account/session'
import { useQuestions } from '@/feedback/questions'
import { gamePath } from '@/navigation/addresses'
import { useAnswers } from '@/people/answers'
import type { Tournament } from '@/protocol'
import { awaitedAt, placeOf } from '@/tournaments/rounds'
import { noteVisit, wasVisited } from '@/tournaments/visits'

/** Seats the user at their table and takes them there, once for each table, if they are looking at the page. */
export function useAutoSeating(tournament: Readonly<Ref<Tournament | null>>) {
  const session = useSession()
  const questions = useQuestions()
  const answers = useAnswers()
  const router = useRouter()
  let roundAtFirst: number | undefined

  // A player who has sat down, and come back here to wait, would count as away once the game starts.
  watch(
    () => tournament.value && placeOf(tournament.value, session.user?.id),
    (now, before) => {
      const gameId = now?.table.status === 'playing' && !now.seat.absent && now.table.game_id
      const hasJustStarted = before?.table.status === 'waiting' && before.table.game_id === gameId
      if (gameId && hasJustStarted && !tournament.value?.move_seconds && tournament.value?.you === 'in')
        router.push(gamePath(gameId))
    },
  )

  watch([tournament, () => session.user], ([now, user]) => {
    if (!now) return
    roundAtFirst ??= now.round
    const gameId = awaitedAt(now, user?.id)
    // With days to sit down in, somebody who opens the page may only want to see the standings.
    const canWait = now.move_seconds && now.round === roundAtFirst
    if (!gameId || canWait || wasVisited(gameId) || answers.declined.includes(gameId)) return
    // A question may be whether to leave. Once it is answered, the next poll comes here again.
    if (document.hidden || questions.open || answers.busy) return
    noteVisit(gameId)
    answers.accept(gameId)
  })
}
