import type { Terms } from '@/table/terms'
import { COLOURS } from './model/points'

export default {
  seats: COLOURS,
  statuses: { waiting: 'Awaiting', finished: 'Completed' },
  detail: ({ size }) => `${size}×${size}`,
} satisfies Terms
