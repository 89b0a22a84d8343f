import { type Ref, watch } from 'vue'
import { useSession } from '@/account/session'
import { useQuestions } from '@/feedback/questions'
import { useAnswers } from '@/people/answers'
import type { Tournament } from '@/protocol'
import { awaitedAt } from '@/tournaments/rounds'
import { noteVisit, wasVisited } from '@/tournaments/visits'

/** Seats the user at their table and takes them there, once for each table, if they are looking at the page. */
export function useAutoSeating(tournament: Readonly<Ref<Tournament | null>>) {
  const session = useSession()
  const questions = useQuestions()
  const answers = useAnswers()
  let roundAtFirst: number | undefined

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
