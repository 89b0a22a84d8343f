import { computed, type Ref, ref, shallowRef, watch } from 'vue'
import { isTemporary } from '@/feedback/toasts'
import type { Screen } from '@/games/screen'
import { stepAt, type Timeline } from '@/history/timeline'
import { backoff, pause } from '@/net/backoff'
import { query, Refusal, request } from '@/net/http'
import type { Review, ReviewedMove } from '@/protocol'
import type { Sentence } from '@/words/sentence'
import { moveInWords } from './wording'

/** A reviewed move in its place in the replay. `step` is the last before it was made, and `number` counts from 1. */
export interface Decision {
  move: ReviewedMove
  number: number
  step: number
  played: Sentence
  instead?: Sentence
}

export type ReviewState = ReturnType<typeof useReview>

/** An estimate with a wider margin than this is given as a range. */
const WIDE_MARGIN = 0.15

/** Fetches the review of a seat page by page, for as long as `seat` names it. `load` gives that seat's timeline. */
export function useReview(
  gameId: string,
  seat: Readonly<Ref<number | null>>,
  screen: Screen,
  load: (seat: number) => Promise<Timeline>,
) {
  const decisions = shallowRef<Decision[]>([])
  /** The share of the moves that are done. */
  const progress = ref(0)
  /** Why the review is held up. With `stopped`, waiting will not help. */
  const trouble = ref<string | null>(null)
  const stopped = ref(false)

  function add(moves: ReviewedMove[], timeline: Timeline) {
    const placed = moves.map((move, index): Decision => {
      const step = stepAt(timeline, move.version)
      const { snapshot } = timeline.steps[step] ?? timeline.steps[0]
      const [played, instead] = [move.played, move.instead].map((each) => each && moveInWords(each, snapshot, screen))
      return { move, number: decisions.value.length + index + 1, step, played: played!, instead }
    })
    decisions.value = [...decisions.value, ...placed]
  }

  async function fetchAll(seat: number, isWanted: () => boolean) {
    for (let cursor: number | null = 0, failures = 0; cursor !== null && isWanted();) {
      try {
        const timeline = await load(seat)
        const page: Review = await request('GET', `/games/${gameId}/review${query({ seat, cursor })}`)
        if (!isWanted()) return
        add(page.moves, timeline)
        cursor = page.next
        progress.value = cursor === null ? 1 : cursor / page.total
        trouble.value = null
        failures = 0
      } catch (error) {
        if (!(error instanceof Refusal)) throw error
        if (!isWanted()) return
        stopped.value = !isTemporary(error)
        const cause = error.code === 'RATE_LIMITED' ? 'You have reviewed a lot just now.' : error.message
        trouble.value = stopped.value ? cause : `${cause.replace(/ Try again.*/, '')} The review goes on by itself.`
        if (stopped.value) return
        await pause(error.retryAfter ? error.retryAfter * 1000 : backoff(failures++))
      }
    }
  }

  watch(
    seat,
    (now, _, onCleanup) => {
      let isWanted = true
      onCleanup(() => (isWanted = false))
      decisions.value = []
      progress.value = 0
      trouble.value = null
      stopped.value = false
      if (now !== null) void fetchAll(now, () => isWanted)
    },
    { immediate: true },
  )

  const differences = computed(() => decisions.value.filter(({ instead }) => instead))
  return { decisions, differences, progress, trouble, stopped }
}

export const estimateOf = ({ move }: Decision) => move.chance ?? move.score

/** An estimate is never shown as certain, nor with more digits than it deserves. */
export function estimateInWords({ move: { chance, score } }: Decision): string | undefined {
  if (!chance) return score && `about ${Math.round(score.value)} points`
  const { value, margin = 0 } = chance
  const percent = (share: number) => Math.max(0, Math.min(100, Math.round(share * 20) * 5))
  if (margin > WIDE_MARGIN) return `${percent(value - margin)}% to ${percent(value + margin)}%`
  return percent(value) < 5 ? 'under 5%' : percent(value) > 95 ? 'over 95%' : `about ${percent(value)}%`
}
