import { onScopeDispose, watchEffect } from 'vue'
import { PREFIX } from '@/net/prefix'
import { site } from '@/net/site'
import { waiting, waitingCount } from './waiting'

function label(title: string | null, yourTurn: boolean, unread = 0) {
  const words = [yourTurn && '● Your turn', unread && `${unread} unread`, title, site.name].filter(Boolean).join(' · ')
  const count = waitingCount()
  document.title = count ? `(${count}) ${words}` : words
  const icon = yourTurn || count ? '/icon-turn.svg' : '/icon.svg'
  document.querySelector('link[rel=icon]')?.setAttribute('href', PREFIX + icon)
}

/**
 * Keeps the browser tab's title and icon up to date for as long as the calling component lives. A game's page says
 * whether it is the user's turn there; on any other page, a turn in any game counts.
 */
export function useTabLabel(title: () => string | null, yourTurn = () => waiting.value.turns > 0, unread = () => 0) {
  watchEffect(() => label(title(), yourTurn(), unread()))
  onScopeDispose(() => label(null, false))
}
