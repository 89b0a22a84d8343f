import type { User } from '@/protocol'
import { type Name, nameOf, outline } from '@/words/names'

/** The end of a user's id, which their profile shows too. */
export const tagOf = ({ id }: User) => `#${id.slice(-4)}`

/** Returns a function that names a user, with a tag if somebody else in `among` could be taken for them. */
export function namesAmong(among: User[]): (user: User) => Name {
  const outlines = among.map(({ id, name }) => ({ id, shape: outline(name) }))
  return (user) => {
    const own = outline(user.name)
    const hasTwin = outlines.some(({ id, shape }) => id !== user.id && shape === own)
    return hasTwin ? { ...nameOf(user), tag: tagOf(user) } : nameOf(user)
  }
}
