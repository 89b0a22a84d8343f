import { defineStore } from 'pinia'
import { shallowRef } from 'vue'
import { request } from '@/net/http'
import type { Kind, Kinds, Rules } from '@/protocol'

export const useKinds = defineStore('kinds', () => {
  const all = shallowRef<Kind[]>([])
  /** By kind, the rules of games that were opened here, but whose kind is no longer on offer. */
  const withdrawn = shallowRef<Record<string, Rules>>({})
  const graceSeconds = shallowRef(0)
  const hasTalk = shallowRef(false)

  async function load() {
    const { kinds, grace_seconds, chat } = await request<Kinds>('GET', '/kinds')
    all.value = kinds
    graceSeconds.value = grace_seconds
    hasTalk.value = chat !== false
  }

  const find = (kind: string) => all.value.find((other) => other.kind === kind)
  const about = (kind: string) => find(kind) ?? withdrawn.value[kind]
  const title = (kind: string) =>
    about(kind)?.title ?? kind.replaceAll('_', ' ').replace(/\b./g, (initial) => initial.toUpperCase())

  async function loadWithdrawn(kind: string, gameId: string) {
    const rules = await request<Rules>('GET', `/games/${gameId}/rules`)
    withdrawn.value = { ...withdrawn.value, [kind]: rules }
  }

  return { all, graceSeconds, hasTalk, load, find, about, title, loadWithdrawn }
})
