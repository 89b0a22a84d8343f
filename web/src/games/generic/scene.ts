import { computed, inject, type InjectionKey, provide, type Ref } from 'vue'
import type { Rules, Snapshot, VariableLook } from '@/protocol'
import { badgesOf, pointersOf } from './model/badges'
import { plaquesOf, type Spread, spreadsOf } from './model/layout'

/** All that lies on the felt, worked out once for the components that draw its parts. */
export function createScene(rules: Rules, snapshot: Readonly<Ref<Snapshot>>) {
  const spreads = computed(() => spreadsOf(rules, snapshot.value))
  const plaques = computed(() => plaquesOf(rules, snapshot.value))
  const badges = computed(() => badgesOf(plaques.value, rules, snapshot.value))
  return {
    rules,
    snapshot,
    spreads,
    pointers: computed(() => pointersOf(plaques.value, snapshot.value)),
    /** A null seat is the middle. */
    spreadsAt: (seat: number | null, ...places: Spread['place'][]) =>
      spreads.value.filter(({ owner, place }) => owner === seat && places.includes(place)),
    plaquesAt: (seat: number | null, ...draws: VariableLook['draw'][]) =>
      plaques.value.filter(({ owner, look }) => owner === seat && draws.includes(look.draw ?? 'number')),
    badgesAt: (seat: number | null) => badges.value.filter((badge) => badge.seat === seat),
  }
}

type Scene = ReturnType<typeof createScene>
const SCENE: InjectionKey<Scene> = Symbol('scene')

export const provideScene = (scene: Scene) => provide(SCENE, scene)
export const useScene = () => inject(SCENE)!
