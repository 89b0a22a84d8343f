import { tabStorage } from './storage'

const KEY = 'facedown.token'

/** Where site data is blocked, the login lasts as long as the page. */
let unsaved: string | null = null

/**
 * The token of a login that only this tab has. While there is such a token, it is used instead of the browser's cookie.
 */
export const tabToken = {
  get: () => unsaved ?? tabStorage.get(KEY),

  set(token: string) {
    unsaved = tabStorage.set(KEY, token) ? null : token
  },

  clear() {
    unsaved = null
    tabStorage.remove(KEY)
  },
}
