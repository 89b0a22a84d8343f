import type { Site } from '@/protocol'

const told = globalThis.document?.querySelector<HTMLMetaElement>('meta[name=facedown-site]')?.content

/** The edge writes this into the page, so it is known before any login. Vite's dev server does not. */
export const site: Site = told ? JSON.parse(told) : { name: 'Facedown', members_only: false }
