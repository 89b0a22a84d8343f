import { createPinia } from 'pinia'
import { createApp } from 'vue'
import App from './app/App.vue'
import { prefetchPages, router } from './app/router'
import './style.css'
import './app/unloaded.css'

const app = createApp(App).use(createPinia()).use(router)

router.isReady().then(
  () => {
    app.mount('#app')
    prefetchPages()
  },
  // The first page's script did not arrive. The text of index.html stays, and offers to try again.
  () => {},
)
