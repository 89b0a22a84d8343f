import { blocksSiteData } from '@/net/storage'

/** What a player should know before relying on a login in this browser, if anything. */
export const blockedDataWarning = () =>
  blocksSiteData()
    ? 'This browser blocks site data. You can play, but reloading or closing this tab can lose your login and your seats.'
    : undefined
