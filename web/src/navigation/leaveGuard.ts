import { type NavigationGuard, onBeforeRouteLeave, onBeforeRouteUpdate } from 'vue-router'

/** Asks `mayLeave` before a link, Back or Forward leads away from the calling component's page. */
export function useLeaveGuard(mayLeave: () => Promise<boolean>) {
  let navigations = 0

  const guard: NavigationGuard = async (to, from) => {
    const navigation = ++navigations
    if (to.path === from.path || (await mayLeave())) return true
    // Back can be pressed again while the question is open. The router drops the earlier navigation by itself, and
    // the later one redirects to this page, since a plain refusal would undo only one press in the address bar.
    return navigation < navigations || from.fullPath
  }

  onBeforeRouteLeave(guard)
  onBeforeRouteUpdate(guard)
}
