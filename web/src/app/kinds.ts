import { defineStore } from 'pinia'
import { shallowRef } from 'vue'
import { request } from '@/net/http'
import type { Kind, Kinds } from '@/protocol'

export const useKinds = defineStore('kinds', () => {
  const all = shallowRef<Kind[]>([])

  async function load() {
    all.value = (await request<Kinds>('GET', '/kinds')).kinds
  }

  const find = (kind: string) => all.value.find((other) => other.kind === kind)
  const title = (kind: string) => find(kind)?.title ?? kind
  return { all, load, find, title }
})
