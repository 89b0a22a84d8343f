import { createPinia } from 'pinia'
import { createApp } from 'vue'
import App from './app/App.vue'
import { router } from './app/router'
import './style.css'
import './app/unloaded.css'

const app = createApp(App).use(createPinia()).use(router)

void router.isReady().then(() => app.mount('#app'))
