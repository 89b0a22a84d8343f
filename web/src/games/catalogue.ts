import { type Component, defineAsyncComponent } from 'vue'
import type { Screen } from './screen'
import StandardPicture from './StandardPicture.vue'
import UnknownTable from './UnknownTable.vue'

const screens = import.meta.glob<Screen>('./*/screen.ts', { import: 'default' })
const pictures = import.meta.glob<Component>('./*/TilePicture.vue', { import: 'default' })

export async function loadScreen(kind: string): Promise<Screen> {
  const load = screens[`./${kind}/screen.ts`] ?? screens['./generic/screen.ts']
  return load ? load() : { table: UnknownTable }
}

export function pictureOf(kind: string): Component {
  const load = pictures[`./${kind}/TilePicture.vue`]
  return load ? defineAsyncComponent(load) : StandardPicture
}
