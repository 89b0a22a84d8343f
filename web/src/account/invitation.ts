import { ref, watch } from 'vue'
import { useRoute, useRouter } from 'vue-router'
import { tabStorage } from '@/net/storage'
import { useSession } from './session'

/** The code goes in the fragment, which a browser sends to no server and so to no log. */
export const INVITE_MARK = '#invite='
const ITEM = 'facedown.invitation'

/** The code of the invitation that this tab was given, or nothing. It is kept until somebody is logged in. */
export const invitation = ref(tabStorage.get(ITEM) ?? '')

/** Takes the invitation out of the address that this page was opened with, or is sent to later. */
export function useInvitationLinks() {
  const session = useSession()
  const route = useRoute()
  const router = useRouter()

  watch(invitation, (code) => (code ? tabStorage.set(ITEM, code) : tabStorage.remove(ITEM)))
  watch(
    [() => route.hash, () => session.user],
    ([hash, user]) => {
      if (hash.startsWith(INVITE_MARK)) {
        invitation.value = hash.slice(INVITE_MARK.length)
        router.replace({ path: route.path, query: route.query })
      }
      if (user) invitation.value = ''
    },
    { immediate: true },
  )
}
