import {
  createRouter,
  createWebHistory,
  type RouteRecordRaw,
  type RouterScrollBehavior,
  START_LOCATION,
} from 'vue-router'
import { PREFIX } from '@/net/prefix'
import GamePage from '@/pages/game/GamePage.vue'
import LobbyPage from '@/pages/lobby/LobbyPage.vue'
import YourGamesPage from '@/pages/yourGames/YourGamesPage.vue'

// The pages are all in the first script, so that each still opens while the server is away.
const routes: RouteRecordRaw[] = [
  { path: '/', component: LobbyPage },
  { path: '/lobby', component: LobbyPage },
  { path: '/games', component: YourGamesPage },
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
  const stays = to.path === from.path && (to.name === 'game' || to.hash !== from.hash)
  return savedPosition || from === START_LOCATION || stays ? false : { left: 0, top: 0 }
}

export const router = createRouter({ history: createWebHistory(PREFIX), routes, scrollBehavior, sensitive: true })

// Giving the router a `scrollBehavior` turns the browser's own restoring of positions off.
history.scrollRestoration = 'auto'
