import { serverNow } from '@/net/clock'
import type { GameEvent, Snapshot, Update } from '@/protocol'
import type { Screen } from '@/games/screen'
import type { Sound } from './speaker'

/** An update that took longer than this to arrive makes no sound. That happens after the device has slept. */
const NEWS_MS = 10_000
/** With more updates than this still to be shown, the table is hurrying to catch up. */
const MOST_BEHIND = 3

interface Dependencies {
  play(sound: Sound): void
  newestVersion(): number
  /** Whether moves should go unheard for now. The end is heard all the same. */
  silenced(): boolean
}

const isTurn = ({ status, active, seats, you }: Snapshot) =>
  status === 'playing' && active.some((seat) => seat === you.seat && !seats[seat]?.resigned)

/** Decides which of a live table's events make a sound. */
export function createCues(screen: Pick<Screen, 'captures'>, dependencies: Dependencies) {
  const news = new WeakSet<Update>()
  let connectedAt = performance.now()
  let lastCapture: Update | null = null

  const isHeard = (update: Update) =>
    news.has(update) && !dependencies.silenced() && dependencies.newestVersion() - update.version <= MOST_BEHIND

  return {
    connected: () => void (connectedAt = performance.now()),

    arrived(update: Update) {
      const age = serverNow() - Date.parse(update.at)
      if (age < Math.min(NEWS_MS, performance.now() - connectedAt)) news.add(update)
    },

    shown(event: GameEvent, update: Update) {
      if (update === lastCapture || !screen.captures?.(event) || !isHeard(update)) return
      lastCapture = update
      dependencies.play('capture')
    },

    settled(update: Update, before: Snapshot, after: Snapshot) {
      if (after.result && !before.result && news.has(update)) dependencies.play('end')
      else if (isTurn(after) && !isTurn(before) && isHeard(update)) dependencies.play('turn')
    },
  }
}
