import type { SiteInvite } from '@/protocol'
import { formatMoment } from '@/words/dates'
import { figure } from '@/words/text'

export function usesOf({ used, uses }: SiteInvite): string {
  return uses === null ? `${figure(used)} joined, no limit` : `${figure(used)} of ${figure(uses)} joined`
}

export const lifeOf = ({ expires_at }: SiteInvite) =>
  expires_at ? `Works until ${formatMoment(expires_at)}` : 'Works until it is withdrawn'
