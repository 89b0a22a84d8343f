<script setup lang="ts">
import { computed } from 'vue'
import { useTable } from '@/table/context'
import { presenceOf } from '@/table/presence'
import SeatAvatar from '@/table/SeatAvatar.vue'
import TimeLeft from '@/table/TimeLeft.vue'
import BotIcon from '@/words/BotIcon.vue'
import { nameAt } from '@/words/names'
import PlayerName from '@/words/PlayerName.vue'
import { plain } from '@/words/sentence'
import { paint, seatColours } from './model/colours'
import { printedName } from './model/pieces'
import { humanize } from './model/wording'
import ChoiceMark from './moves/ChoiceMark.vue'
import { seatKey } from './moves/keys'
import BadgeTag from './pieces/BadgeTag.vue'
import FaceEmblem from './pieces/FaceEmblem.vue'
import { useScene } from './scene'
import VariableFigure from './VariableFigure.vue'

/** A `compact` plate is upright and narrow; a `bare` one does without an avatar. */
const { seat, own } = defineProps<{ seat: number; compact?: boolean; bare?: boolean; own?: boolean }>()
const { recorded } = useTable()
const { rules, snapshot, spreadsAt, plaquesAt, badgesAt } = useScene()

const sitter = computed(() => snapshot.value.seats[seat]!)
const name = computed(() => nameAt(snapshot.value.seats, seat))
const active = computed(() => snapshot.value.active.includes(seat))
const grace = computed(() => snapshot.value.timers.find((timer) => timer.kind === 'grace' && timer.seat === seat))
const presence = computed(() => presenceOf(snapshot.value, seat, recorded))
const emblem = computed(() => {
  const [spread] = spreadsAt(seat, 'emblem')
  const piece = spread?.cells.at(-1)?.pieces.at(-1)
  return piece?.face && !own ? piece : undefined
})
const badges = computed(() => {
  const out = humanize(rules.look?.out ?? 'out')
  const own = badgesAt(seat).filter(({ isTally }) => !isTally)
  return sitter.value.out ? [{ seat, declaredAs: '', text: [out], meaning: out, colour: paint('black') }, ...own] : own
})
const tallies = computed(() => badgesAt(seat).filter(({ isTally }) => isTally))
const avatarColours = seatColours(rules, seat)
const faded = computed(() => sitter.value.out || badges.value.some(({ dims }) => dims))
</script>

<template>
  <div :data-seat="seat" class="plate" :class="{ compact, active, faded }">
    <FaceEmblem v-if="emblem" :piece="emblem" class="avatar" />
    <SeatAvatar v-else-if="!bare" :seat="sitter" class="avatar" :style="avatarColours" />
    <div class="max-w-full min-w-0 leading-tight">
      <!-- A bot's tag would leave little of its name, so a small sign stands in where there is no avatar. -->
      <span v-if="name.bot" role="img" aria-label="Bot" class="bot-sign" :class="{ spare: !bare && !emblem }"
        ><BotIcon class="size-full"
      /></span>
      <PlayerName
        :who="{ ...name, bot: false }"
        cut
        :title="name.name"
        class="name"
        :class="{ '*:line-through': sitter.out }"
      />
      <span class="sr-only">{{ presence.here ? presence.text : '' }}{{ active ? ', to play' : '' }}</span>
      <div class="figures">
        <span v-if="emblem" class="truncate text-gold">{{ printedName(emblem) }}</span>
        <VariableFigure
          v-for="plaque in plaquesAt(seat, 'number', 'tokens', 'note', 'headline')"
          :key="plaque.name"
          :plaque="plaque"
        />
        <span
          v-for="spread in spreadsAt(seat, 'count')"
          class="flex max-w-full gap-1"
          :key="spread.name"
          :data-about="`stack:${spread.declaredAs}`"
        >
          <bdi class="short-label">{{ spread.label }}</bdi> <b class="text-gold tabular-nums">{{ spread.count }}</b>
        </span>
        <span v-if="!presence.here && !sitter.out" class="font-semibold text-gold">
          {{ presence.text }}<template v-if="grace"> · <TimeLeft :timer="grace" /></template>
        </span>
      </div>
    </div>
    <div v-if="badges.length" class="badges">
      <BadgeTag v-for="badge in badges" :key="badge.declaredAs" :badge="badge" />
    </div>
    <div v-if="tallies.length" class="tallies">
      <BadgeTag v-for="badge in tallies" :key="badge.declaredAs" :badge="badge" />
    </div>
    <span
      v-for="{ name: stack } in spreadsAt(seat, 'count', 'nowhere', ...(own ? [] : (['emblem'] as const)))"
      :key="stack"
      :data-stack="stack"
      class="pointer-events-none absolute inset-0"
    />
    <ChoiceMark :target="seatKey(seat)" :name="plain([name])" />
  </div>
</template>

<style scoped>
.plate {
  position: relative;
  display: flex;
  align-items: center;
  gap: 0.5rem;
  min-width: 7.25rem;
  max-width: 10rem;
  min-height: 2.75rem;
  padding: 0.25rem 1.25rem 0.25rem 0.25rem;
  border: 1px solid #ffffff1a;
  border-radius: 1.5rem;
  background: color-mix(in srgb, var(--color-felt-edge), black 40%);
  box-shadow: 0 2px 6px #00000055;
  font-size: 0.875rem;

  @media (forced-colors: active) {
    background: Canvas !important;
  }
}

.avatar {
  width: 2.25rem;
  height: 2.25rem;
}

.bot-sign {
  position: absolute;
  top: -0.875rem;
  left: -0.125rem;
  width: 1.125rem;
  height: 1.125rem;
  padding: 1px;
  border-radius: 50%;
  background: var(--color-chalk);
  color: var(--color-coal);

  &.spare {
    opacity: 0;
  }
}

.figures {
  display: flex;
  flex-wrap: wrap;
  align-items: baseline;
  gap: 0 0.375rem;
  font-size: 0.75rem;
}

.badges {
  position: absolute;
  top: -0.8rem;
  right: 0.25rem;
  z-index: 2;
  display: flex;
  gap: 0.125rem;
  justify-content: end;
  width: max-content;
  max-width: calc(100% + 2rem);
}

.tallies {
  --width: 1.5rem;
  position: absolute;
  top: 0.5rem;
  right: -0.25rem;
  z-index: 2;
  display: grid;
  gap: 0.125rem;

  > * {
    min-width: var(--width);
    padding: 0;
    font-size: calc(var(--width) * 0.6);
    line-height: var(--width);
  }
}

/* The seat that is asked is lit from beneath, so that it is not mistaken for one that can be touched. */
.active {
  border-color: var(--color-gold);
  box-shadow:
    0 3px 0 var(--color-gold),
    0 0 14px #f0c86666;

  @media (forced-colors: active) {
    border-bottom-width: 5px;
  }
}

.faded {
  border-style: dashed;
  background: #00000026;
  box-shadow: none;

  .avatar {
    opacity: 0.6;
  }
}

.compact {
  flex-direction: column;
  justify-content: center;
  gap: 0;
  width: 100%;
  min-width: 0;
  min-height: 2.25rem;
  padding: 0.125rem 0.25rem;
  border-radius: 0.75rem;
  font-size: 0.75rem;
  text-align: center;

  .avatar {
    width: max(1.375rem, 1.6rem * var(--scale));
    height: max(1.375rem, 1.6rem * var(--scale));
  }

  .figures {
    justify-content: center;
    column-gap: 0.25rem;
    font-size: 0.6875rem;

    :deep([role='group']) {
      flex-wrap: wrap;
      justify-content: center;
      gap: 0 0.125rem;
    }

    :deep(.amount) {
      font-size: 0.75rem;
    }
  }

  .badges {
    inset-inline: -0.375rem;
    top: -0.875rem;
    flex-wrap: wrap;
    justify-content: center;
    gap: 0;
    width: auto;
    max-width: none;

    > * {
      flex-shrink: 0;
      max-width: 5rem;
      padding-inline: 0.25rem;
      font-size: 0.625rem;
      line-height: 1rem;
    }
  }
}

[data-cramped] .plate {
  z-index: 1;
  min-width: 4rem;
  min-height: 1.625rem;
  padding-block: 0.125rem;

  &:not(.compact) {
    padding-inline: 0.625rem;
  }

  &.compact {
    min-height: 2.125rem;
  }

  .tallies {
    --width: 1.125rem;
    top: auto;
    right: -0.375rem;
    bottom: -0.25rem;
  }

  .bot-sign {
    opacity: 1;
  }

  /* A known role is still written under the name. */
  .avatar {
    display: none;
  }
}
</style>
