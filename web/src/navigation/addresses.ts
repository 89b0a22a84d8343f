import type { RouteLocationRaw, Router } from 'vue-router'

export const gamePath = (id: string) => `/game/${id}`
export const userPath = (id: string) => `/user/${id}`
export const tournamentPath = (id: string) => `/tournament/${id}`

/** The whole address of a place in the app, with the origin and any proxy's prefix, for somebody else to open. */
export const shareableUrl = (router: Router, to: RouteLocationRaw) => location.origin + router.resolve(to).href
