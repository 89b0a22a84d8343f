import { type AsyncComponentLoader, type Component, defineAsyncComponent } from 'vue'
import { useToasts } from './toasts'

/**
 * Says that a script is missing, and offers to load the app anew, at `href` or else at the present address. Nothing
 * less
 * helps, because browsers remember a failed import, and after an upgrade the file is gone.
 */
export function offerReload(what: string, href?: string) {
  useToasts().show(`${what} could not be loaded.`, () => (href ? location.assign(href) : location.reload()))
}

/** A component whose script is fetched when it is first shown. */
export function lazyComponent<T extends Component>(what: string, load: AsyncComponentLoader<T>): T {
  return defineAsyncComponent(() =>
    load().catch((error) => {
      offerReload(what)
      throw error
    }),
  )
}
