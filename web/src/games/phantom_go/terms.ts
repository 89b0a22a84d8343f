import type { Terms } from '../terms'
import { COLOURS } from './points'

export default {
  seats: COLOURS,
  statuses: { waiting: 'Awaiting', finished: 'Completed' },
  detail: ({ size }) => `${size}×${size}`,
} satisfies Terms
