import { PREFIX } from '@/net/prefix'

/** The secret goes in the fragment, which a browser sends to no server and so to no log. */
const MARK = '#link='

export const addressOf = (secret: string) => `${location.origin}${PREFIX}/lobby${MARK}${secret}`

/** The secret in the address bar, which is wiped so that Back or a reload does not bring it up again. */
export function takeSecret(): string | null {
  if (!location.hash.startsWith(MARK)) return null
  const secret = location.hash.slice(MARK.length)
  history.replaceState(null, '', location.pathname + location.search)
  return secret
}
