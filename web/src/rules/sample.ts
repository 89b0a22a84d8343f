import { h, type VNode } from 'vue'
import { screenOf } from '@/games/catalogue'
import { request } from '@/net/http'
import type { Sample } from '@/protocol'
import TablePicture from './TablePicture.vue'

/** Fetches a made-up game of this kind and the screen that draws it. */
export async function loadPicture(kind: string): Promise<() => VNode> {
  const fetching = request<Sample>('GET', `/kinds/${kind}/sample`)
  const [sample, screen] = await Promise.all([fetching, screenOf(kind, async () => (await fetching).rules)])
  return () => h(TablePicture, { sample, screen })
}
