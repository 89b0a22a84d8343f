import type { GameEvent } from '@/protocol'
import type { Sentence } from '@/words/sentence'

export interface Refund {
  seat: number
  seconds: number
}

export function refundIn(event: GameEvent): Refund | undefined {
  if (event.type !== 'announce' || event.name !== 'time_given_back') return undefined
  return { seat: event.data.seat as number, seconds: event.data.seconds as number }
}

/**
 * The time of one outage is given back in parts, as the server and then each player's socket return. This sums the
 * parts into one line for each seat.
 */
export function withRefundsSummed<Line extends { refund?: Refund; sentence: Sentence }>(entries: Line[]): Line[] {
  const lines: Line[] = []
  for (const entry of entries) {
    const { refund, sentence } = entry
    const runStart = refund ? lines.findLastIndex((line) => !line.refund) + 1 : lines.length
    const earlier = lines.slice(runStart).find((line) => line.refund?.seat === refund?.seat)
    if (refund && earlier?.refund) {
      const seconds = earlier.refund.seconds + refund.seconds
      // The words are the server's, and each value that was filled into them is a part of its own.
      const total = sentence.map((part) => (part === String(refund.seconds) ? String(seconds) : part))
      lines.splice(lines.indexOf(earlier), 1)
      lines.push({ ...entry, refund: { ...refund, seconds }, sentence: total })
    } else lines.push(entry)
  }
  return lines
}
