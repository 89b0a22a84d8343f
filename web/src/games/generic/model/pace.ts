/** How long each event of an update takes on the generic table. Every kind of event has a budget for one update. */
import type { Beat, Scene } from '@/games/screen'
import type { GameEvent, Rules, Update } from '@/protocol'
import { reveals, speaks } from './logLines'
import { sumsUp } from './recap'

type Part = 'summary' | 'news' | 'play' | 'showdown' | 'routine'

/** The milliseconds that one event of a part takes at most, and that all of them take together. */
const BUDGETS: Record<Part, { each: number; all: number }> = {
  summary: { each: 1600, all: 2600 },
  news: { each: 300, all: 300 },
  play: { each: 380, all: 900 },
  showdown: { each: 450, all: 2200 },
  routine: { each: 100, all: 700 },
}
/** Without a recap, any announcement may be the one that sums a round up. */
const UNSORTED_NEWS = { each: 800, all: 1400 }
/** Cards that were just turned up have to be read too, before the next deal takes them away. */
const AFTER_SHOWDOWN = { each: 3000, all: 3600 }
/** A card that crosses the table faster than this is only a flicker. Quicker ones overlap instead. */
const SHORTEST_FLIGHT_MS = 260
/** With more updates than this waiting, a summary is cut short too. */
const FAR_BEHIND = 4
/** How much of a player's time to move may go on watching the move before. */
const SHARE_OF_DEADLINE = 0.06

function partsOf(rules: Rules, events: GameEvent[]): (Part | undefined)[] {
  const isFlight = ({ type }: GameEvent) => type === 'move' || type === 'turn'
  const onBoard = (name: string | null) => rules.stacks.some((stack) => stack.board && stack.name === name)
  const isSummary = (event: GameEvent) => event.type === 'announce' && sumsUp(rules, event.name)
  const hasSummary = events.some(isSummary)
  const firstWords = events.findIndex((event) => speaks(rules, event))
  const own = events.some(({ type }) => type === 'acted') ? events.findIndex(isFlight) : -1
  return events.map((event, index) => {
    if (isSummary(event)) return 'summary'
    if (event.type === 'announce') return !hasSummary && speaks(rules, event) ? 'news' : undefined
    if (event.type === 'shuffle') return 'routine'
    if (!isFlight(event)) return undefined
    const isTheMove = index === own && (firstWords < 0 || own <= firstWords + 1)
    if (hasSummary && !isTheMove && reveals(rules, event)) return 'showdown'
    return isTheMove || reveals(rules, event) || (event.type === 'move' && onBoard(event.source)) ? 'play' : 'routine'
  })
}

/** The milliseconds that the viewer can spare before this update is shown, if it starts a countdown for them. */
function spareTime({ events, legal }: Update): number {
  const at = events.findLastIndex((event) => event.type === 'timer' && event.kind === 'round')
  const [asked, timer] = [events[at - 1], events[at]]
  if (!legal.length || timer?.type !== 'timer' || timer.ends_at === null) return Infinity
  // A phase that lasts a fixed time starts its timer with nobody asked.
  const isFixed = asked?.type === 'ask' && !asked.seats.length
  return isFixed ? 0 : timer.seconds * 1000 * SHARE_OF_DEADLINE
}

export function beatOf(rules: Rules, event: GameEvent, { update, waiting }: Scene): Beat {
  const parts = partsOf(rules, update.events)
  const part = parts[update.events.indexOf(event)]
  if (!part) return { flight: 0, hold: 0 }

  const budgets = {
    ...BUDGETS,
    ...(!rules.look?.recap && { news: UNSORTED_NEWS }),
    ...(parts.includes('showdown') && { summary: AFTER_SHOWDOWN }),
  }

  function usual(each: Part): number {
    const budget = budgets[each]
    return Math.min(budget.each, budget.all / parts.filter((other) => other === each).length)
  }

  const total = parts.reduce((sum, each) => sum + (each ? usual(each) : 0), 0)
  const spare = Math.min(...[update, ...waiting].map(spareTime))
  // One waiting update is normal: a bot answers while our own move is still in the air.
  const hurry = part === 'summary' ? (waiting.length > FAR_BEHIND ? 2 : 1) : Math.max(1, waiting.length) ** 2
  const hold = (usual(part) * Math.min(1, spare / total)) / hurry
  return { flight: event.type === 'announce' ? 0 : Math.max(SHORTEST_FLIGHT_MS, hold), hold }
}
