import { type Component, h } from 'vue'
import {
  createRouter,
  createWebHistory,
  type RouteLocation,
  type RouteRecordRaw,
  type RouterScrollBehavior,
  START_LOCATION,
} from 'vue-router'
import { lazyComponent } from '@/feedback/lazyComponent'
import { PREFIX } from '@/net/prefix'
import GamePage from '@/pages/game/GamePage.vue'
import LobbyPage from '@/pages/lobby/LobbyPage.vue'
import YourGamesPage from '@/pages/yourGames/YourGamesPage.vue'

// The router has decoded the id, which the page puts into the paths of its requests.
const idProp = ({ params }: RouteLocation) => ({ id: encodeURIComponent(String(params.id)) })

/** The router's own lazy routes would leave a first visit blank if the script failed, with no app to say so. */
function onDemand(load: () => Promise<Component>): Component {
  const page = lazyComponent('This page', load)
  return { render: () => h(page) }
}

// The pages of one's own games are in the first script, so that each still opens while the server is away.
const routes: RouteRecordRaw[] = [
  { path: '/', component: LobbyPage },
  { path: '/lobby', component: LobbyPage },
  { path: '/games', component: YourGamesPage },
  {
    path: '/game/:id/:ignored(.*)?',
    name: 'game',
    component: GamePage,
    props: idProp,
  },
  { path: '/people', name: 'people', component: onDemand(() => import('@/pages/people/PeoplePage.vue')) },
  { path: '/user/:id', component: onDemand(() => import('@/pages/profile/ProfilePage.vue')), props: idProp },
  { path: '/standings', name: 'standings', component: onDemand(() => import('@/pages/standings/StandingsPage.vue')) },
  { path: '/tournaments', component: onDemand(() => import('@/pages/tournaments/TournamentsPage.vue')) },
  {
    path: '/tournament/:id',
    component: onDemand(() => import('@/pages/tournament/TournamentPage.vue')),
    props: idProp,
  },
  { path: '/admin', component: onDemand(() => import('@/pages/admin/AdminPage.vue')) },
  // The server answers a mistyped address with the app too.
  { path: '/:mistyped(.*)', redirect: { path: '/lobby', query: {} } },
]

/** A link leads to the top of its page. After Back, Forward or a reload, the browser restores the position. */
const scrollBehavior: RouterScrollBehavior = (to, from, savedPosition) => {
  // A replay's step, a search, a season, a wiped device link and a player who stays at the table keep the page as it is.
  const stays =
    to.path === from.path && (['game', 'people', 'standings'].includes(String(to.name)) || to.hash !== from.hash)
  return savedPosition || from === START_LOCATION || stays ? false : { left: 0, top: 0 }
}

export const router = createRouter({ history: createWebHistory(PREFIX), routes, scrollBehavior, sensitive: true })

// Giving the router a `scrollBehavior` turns the browser's own restoring of positions off.
history.scrollRestoration = 'auto'
