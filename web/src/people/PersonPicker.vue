<script setup lang="ts">
import { computed, useId } from 'vue'
import { useSession } from '@/account/session'
import type { User } from '@/protocol'
import PlayerName from '@/words/PlayerName.vue'
import { namesAmong } from './namesakes'
import PersonAvatar from './PersonAvatar.vue'
import { plays } from './plays'
import { usePeopleSearch } from './search'

/**
 * `exclude` has the ids of those who cannot be picked. The user is never offered, nor is a bot that does not play
 * the `kind`. It is drawn for a panel.
 */
const { max, kind, exclude = [] } = defineProps<{ max: number; kind?: string; exclude?: string[] }>()
const picked = defineModel<User[]>({ required: true })
const session = useSession()
const { typed, people, hasMore, trouble, more } = usePeopleSearch()
const id = useId()

const offered = computed(() =>
  people.value?.filter(
    (each) => each.id !== session.user?.id && !exclude.includes(each.id) && (!kind || plays(each, kind)),
  ),
)
const nameOf = computed(() => namesAmong([...(people.value ?? []), ...picked.value]))
const isPicked = (user: User) => picked.value.some(({ id }) => id === user.id)
/** With room for one, another pick replaces the first. */
const isFull = computed(() => max !== 1 && picked.value.length >= max)

function toggle(user: User) {
  if (isPicked(user)) picked.value = picked.value.filter(({ id }) => id !== user.id)
  else if (!isFull.value) picked.value = [...(max === 1 ? [] : picked.value), user]
}
</script>

<template>
  <div role="group" aria-label="People to invite" class="text-sm">
    <label :for="id" class="sr-only">Find a person</label>
    <input
      :id="id"
      v-model="typed"
      type="search"
      class="field w-full text-base"
      placeholder="Find a person by name"
      dir="auto"
      maxlength="32"
      autocomplete="off"
      @keydown.enter.prevent
    />
    <!-- Both boxes keep their heights, so that a dialog around them does not jump while one types and picks. -->
    <div class="mt-1 h-44 overflow-y-auto overscroll-contain rounded-lg border border-line low:h-35">
      <label
        v-for="person in offered"
        :key="person.id"
        class="relative flex min-h-10 cursor-pointer items-center gap-2 px-2 hover:bg-accent/6 has-checked:bg-accent/12 has-disabled:cursor-default has-disabled:opacity-50"
      >
        <PersonAvatar :user="person" :online="person.online" />
        <PlayerName :who="nameOf(person)" cut />
        <span class="ml-auto shrink-0 text-xs text-muted">{{ person.online ? ' online' : '' }}</span>
        <input
          type="checkbox"
          class="size-5 shrink-0"
          :checked="isPicked(person)"
          :disabled="isFull && !isPicked(person)"
          @change="toggle(person)"
        />
      </label>
      <button v-if="hasMore" type="button" class="button button-quiet w-full" @click="more">Show more</button>
      <p v-if="!offered?.length" role="status" class="p-4 text-center text-muted">
        {{ offered ? (typed ? 'Nobody has such a name.' : 'Nobody else has come yet.') : (trouble ?? 'Looking…') }}
      </p>
    </div>
    <div class="flex h-11 items-center gap-1 overflow-x-auto">
      <span v-if="max > 1" class="mr-1 shrink-0 text-muted">{{
        picked.length ? `${picked.length}/${max}` : `Pick up to ${max}`
      }}</span>
      <button
        v-for="user in picked"
        :key="user.id"
        type="button"
        class="button relative min-h-8 max-w-44 gap-1 rounded-full px-2.5"
        @click="toggle(user)"
      >
        <span class="sr-only">Leave out</span>
        <PlayerName :who="nameOf(user)" cut />
        <span aria-hidden="true">✕</span>
      </button>
    </div>
  </div>
</template>
