import type { Terms } from '@/games/terms'
import { COLOURS } from './model/points'

export default {
  seats: COLOURS,
  statuses: { waiting: 'Awaiting', finished: 'Completed' },
  detail: ({ size }) => `${size}×${size}`,
} satisfies Terms
