import {
  createRouter,
  createWebHistory,
  loadRouteLocation,
  type RouteRecordRaw,
  type RouterScrollBehavior,
  START_LOCATION,
} from 'vue-router'
import { offerReload } from '@/feedback/lazyComponent'
import { PREFIX } from '@/net/prefix'
import GamePage from '@/pages/game/GamePage.vue'
import LobbyPage from '@/pages/lobby/LobbyPage.vue'

// The lobby and a game are where visits begin, so they are in the first script. Other pages are loaded lazily.
const routes: RouteRecordRaw[] = [
  { path: '/', component: LobbyPage },
  { path: '/lobby', component: LobbyPage },
  { path: '/games', component: () => import('@/pages/yourGames/YourGamesPage.vue') },
  {
    path: '/game/:id/:ignored(.*)?',
    name: 'game',
    component: GamePage,
    // The router has decoded the id, which the page puts into the paths of its requests.
    props: ({ params }) => ({ id: encodeURIComponent(String(params.id)) }),
  },
  // The server answers a mistyped address with the app too.
  { path: '/:mistyped(.*)', redirect: { path: '/lobby', query: {} } },
]

/** A link leads to the top of its page. After Back, Forward or a reload, the browser restores the position. */
const scrollBehavior: RouterScrollBehavior = (to, from, savedPosition) => {
  // A replay's step, a device link that is wiped, and a player who stays at the table all keep the page as it is.
  const stays = to.path === from.path && (to.name === 'game' || to.fullPath !== from.fullPath)
  return savedPosition || from === START_LOCATION || stays ? false : { left: 0, top: 0 }
}

export const router = createRouter({ history: createWebHistory(PREFIX), routes, scrollBehavior, sensitive: true })

// Giving the router a `scrollBehavior` turns the browser's own restoring of positions off.
history.scrollRestoration = 'auto'

router.onError((_error, to) => offerReload('The page', router.resolve(to).href))

/** Fetches the lazy pages while the server is known to be up, so that they also open during an outage. */
export function prefetchPages() {
  const lazyRoutes = routes.filter(({ component }) => typeof component === 'function')
  for (const { path } of lazyRoutes) loadRouteLocation(router.resolve(path)).catch(() => {})
}
