/** The tables that this tab has been to. A tournament's page leads to each only once, or Back would be a trap. */
import { tabStorage } from '@/net/storage'

const PREFIX = 'facedown.visited.'
/** The storage outlasts a reload, but may be blocked. */
const visited = new Set<string>()

export const wasVisited = (gameId: string) => visited.has(gameId) || tabStorage.get(PREFIX + gameId) !== null

export function noteVisit(gameId: string) {
  visited.add(gameId)
  tabStorage.set(PREFIX + gameId, '')
}
