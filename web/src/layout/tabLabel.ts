import { onScopeDispose, watchEffect } from 'vue'
import { PREFIX } from '@/net/prefix'

function label(title: string | null, yourTurn: boolean, unread = 0) {
  document.title = [yourTurn && '● Your turn', unread && `${unread} unread`, title, 'Facedown']
    .filter(Boolean)
    .join(' · ')
  document.querySelector('link[rel=icon]')?.setAttribute('href', PREFIX + (yourTurn ? '/icon-turn.svg' : '/icon.svg'))
}

/** Keeps the browser tab's title and icon up to date for as long as the calling component lives. */
export function useTabLabel(title: () => string | null, yourTurn: () => boolean, unread = () => 0) {
  watchEffect(() => label(title(), yourTurn(), unread()))
  onScopeDispose(() => label(null, false))
}
