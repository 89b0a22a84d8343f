import { ref, shallowRef, watch } from 'vue'
import type { Router } from 'vue-router'
import { PREFIX } from '@/net/prefix'
import { reopenings } from '@/net/socket'
import { blocksSiteData } from '@/net/storage'

/** The first script's name has a hash of the whole build in it. */
const buildIn = (html: string) => /assets\/index-[\w-]+\.js/.exec(html)?.[0]

/** Whether the server has another build of the app than the one that runs here. */
export const outdated = ref(false)

/** The user's own socket is told the server's build whenever it comes back, so a page that has one need not ask. */
export const hasOwnSocket = ref(false)
export const reportedBuild = shallowRef<{ script?: string | null }>({})

/**
 * An app on the home screen may stay open for weeks. This looks for a new build whenever the app comes back into sight
 * or a socket reopens, and reloads as soon as that loses nothing: at a table, not before the player goes elsewhere.
 */
export function followUpgrades(router: Router) {
  const own = buildIn(document.head.innerHTML)

  function reloadIfHarmless(isNewPage = false) {
    const inUse = router.currentRoute.value.name === 'game' || document.querySelector('dialog[open], input:focus')
    // Where site data is blocked, the login lasts only as long as the page.
    if (outdated.value && (isNewPage || !inUse) && !blocksSiteData()) location.reload()
  }

  async function check() {
    if (!own || document.hidden) return
    const page = await fetch(`${PREFIX}/`, { cache: 'no-store' }).then(
      (response) => response.text(),
      () => '',
    )
    const served = buildIn(page)
    if (!served) return
    outdated.value = served !== own
    reloadIfHarmless()
  }

  watch(reopenings, () => hasOwnSocket.value || check())
  watch(reportedBuild, ({ script }) => (script !== own || outdated.value) && check())
  addEventListener('visibilitychange', check)
  router.afterEach((to, from, failure) => !failure && to.path !== from.path && reloadIfHarmless(true))
}
