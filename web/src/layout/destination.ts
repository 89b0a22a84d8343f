import { onScopeDispose } from 'vue'
import { useRouter } from 'vue-router'
import { useSession } from '@/account/session'
import { tabStorage } from '@/net/storage'

const ITEM = 'facedown.destination'

/**
 * For the door. An invitation or a login link leads to the lobby, so if one is opened in this tab, the address that
 * the stranger first came for would be lost. This opens that address once they are admitted.
 */
export function useDestination() {
  const session = useSession()
  const router = useRouter()
  const inLobby = () => ['/', '/lobby'].includes(router.currentRoute.value.path)

  const { path, query } = router.currentRoute.value
  if (!inLobby()) tabStorage.set(ITEM, router.resolve({ path, query }).fullPath)

  onScopeDispose(() => {
    const destination = tabStorage.get(ITEM)
    tabStorage.remove(ITEM)
    if (destination && session.admitted && inLobby()) router.replace(destination)
  })
}
