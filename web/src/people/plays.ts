import type { Person } from '@/protocol'

/** A bot would decline a game that is not on its list. A person has no list, and nor has a language model. */
export const plays = (guest: Partial<Person>, kind: string) => !guest.plays?.length || guest.plays.includes(kind)
