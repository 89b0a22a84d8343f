import type { Terms } from '@/games/terms'

const OPPOSITE = [
  [0, 2],
  [1, 3],
]

export default { partnerships: (seats) => (seats === 4 ? OPPOSITE : undefined) } satisfies Terms
