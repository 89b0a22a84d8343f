import { shallowRef } from 'vue'

/** How many turns and invitations wait for the user, apart from the game on screen. `App.vue` keeps it current. */
export const waiting = shallowRef({ turns: 0, invitations: 0 })
export const waitingCount = () => waiting.value.turns + waiting.value.invitations
