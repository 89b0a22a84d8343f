import { readFile } from 'node:fs/promises'
import { type Plugin, transformWithEsbuild } from 'vite'

const SOURCE = new URL('../src/push/worker/serviceWorker.ts', import.meta.url)
const FILE_NAME = 'service-worker.js'

async function compile(): Promise<string> {
  return (await transformWithEsbuild(await readFile(SOURCE, 'utf8'), SOURCE.pathname, { format: 'iife' })).code
}

/** Puts the service worker beside `index.html`, under a name that never changes, since its address sets its scope. */
export const serviceWorker: Plugin = {
  name: 'service-worker',
  async generateBundle() {
    this.emitFile({ type: 'asset', fileName: FILE_NAME, source: await compile() })
  },
  configureServer({ middlewares }) {
    middlewares.use(`/${FILE_NAME}`, async (_, response) => {
      response.setHeader('Content-Type', 'text/javascript').end(await compile())
    })
  },
}
