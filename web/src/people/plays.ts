import type { Person } from '@/protocol'

/** A person may be invited to any game. A bot would decline one that it does not play. */
export const plays = (guest: Partial<Person>, kind: string) => guest.plays?.includes(kind) ?? true
