import { fileURLToPath } from 'node:url'
import tailwindcss from '@tailwindcss/vite'
import vue from '@vitejs/plugin-vue'
import { defineConfig } from 'vite'
import { ownElementForText } from './scripts/ownElementForText'
import { serviceWorker } from './scripts/serviceWorker'

export default defineConfig({
  // Relative addresses, so that a proxy can serve the app under any path.
  base: './',
  plugins: [
    vue({ features: { optionsAPI: false }, template: { compilerOptions: { nodeTransforms: [ownElementForText] } } }),
    tailwindcss(),
    serviceWorker,
  ],
  resolve: { alias: { '@': fileURLToPath(new URL('src', import.meta.url)) } },
  build: {
    outDir: '../services/facedown_server/edge/static',
    emptyOutDir: true,
    // The compressed script is 4% smaller than with the default minifier.
    minify: 'terser',
    // A strict content security policy refuses data: addresses.
    assetsInlineLimit: 0,
  },
  server: {
    proxy: {
      // The Host header stays as it is, because the edge compares Origin with it.
      '/api': { target: process.env.FACEDOWN_EDGE_URL ?? 'http://127.0.0.1:8000', ws: true, changeOrigin: false },
    },
  },
})
