import { type AsyncComponentLoader, type Component, defineAsyncComponent } from 'vue'
import { useToasts } from './toasts'

/** Only a reload helps, because browsers remember a failed import, and after an upgrade the file is gone. */
export function offerReload(what: string) {
  useToasts().show(`${what} could not be loaded.`, () => location.reload())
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
