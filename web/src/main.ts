import { createPinia } from 'pinia'
import { createApp, watchEffect } from 'vue'
import { useSession } from './account/session'
import App from './app/App.vue'
import { router } from './app/router'
import { answerWorker } from './push/answerWorker'
import { usePush } from './push/push'
import { followUpgrades } from './push/upgrades'
import './style.css'
import './app/unloaded.css'

const app = createApp(App).use(createPinia()).use(router)
const session = useSession()
const push = usePush()

watchEffect(() => (push.login = session.user && { userId: session.user.id, tabOnly: session.scope === 'tab' }))
answerWorker(router)
followUpgrades(router)
void router.isReady().then(() => app.mount('#app'))
