import { createPinia } from 'pinia'
import { createApp } from 'vue'
import App from './app/App.vue'
import './style.css'
import './app/unloaded.css'

createApp(App).use(createPinia()).mount('#app')
