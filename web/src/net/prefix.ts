/** The path under which a proxy serves the app, such as `/tables`, or nothing. Built scripts are in its `assets/`. */
export const PREFIX = import.meta.env.DEV ? '' : new URL(import.meta.url).pathname.replace(/\/assets\/[^/]+$/, '')
