import { defineStore } from 'pinia'
import { shallowRef } from 'vue'
import { request } from '@/net/http'
import type { Kind, Kinds } from '@/protocol'

export const useKinds = defineStore('kinds', () => {
  const all = shallowRef<Kind[]>([])
  const graceSeconds = shallowRef(0)
  const hasTalk = shallowRef(false)

  async function load() {
    const { kinds, grace_seconds, chat } = await request<Kinds>('GET', '/kinds')
    all.value = kinds
    graceSeconds.value = grace_seconds
    hasTalk.value = chat !== false
  }

  const find = (kind: string) => all.value.find((other) => other.kind === kind)
  const title = (kind: string) => find(kind)?.title ?? kind
  return { all, graceSeconds, hasTalk, load, find, title }
})
