<script setup lang="ts">
import { computed, nextTick, ref, useTemplateRef, watch } from 'vue'
import { useTaps } from '@/controls/taps'
import { useTable } from '@/table/context'
import SeatPlate from '@/table/SeatPlate.vue'
import { nameAt } from '@/words/names'
import { say } from '@/words/sentence'
import SentenceText from '@/words/SentenceText.vue'
import FannedHand from './FannedHand.vue'
import { awaitsFirstCard, nearSeat, playsOf, varsOf } from './model/deal'
import { lastPlaySentence } from './model/wording'
import OwnHand from './OwnHand.vue'
import DealSummary from './scoring/DealSummary.vue'
import MatchScore from './scoring/MatchScore.vue'
import SideWinnings from './SideWinnings.vue'
import ZingPile from './ZingPile.vue'

const PLACES = { left: 90, top: 180, right: -90 }

const { snapshot, settled, playing, entries } = useTable()
const taps = useTaps()
const score = useTemplateRef('score')
const vars = computed(() => varsOf(snapshot.value))
const near = computed(() => nearSeat(snapshot.value))
const four = computed(() => snapshot.value.seats.length === 4)
const others = computed(() =>
  (four.value ? (['left', 'top', 'right'] as const) : (['top'] as const)).map((place, index) => ({
    place,
    seat: (near.value + 1 + index) % snapshot.value.seats.length,
  })),
)

const caption = computed(() => {
  const { last_play, dealer, sheet } = vars.value
  const { seats } = snapshot.value
  if (last_play && playsOf(snapshot.value) > 0) return lastPlaySentence(last_play, seats, entries.value)
  return say`Deal ${sheet.length + 1}: ${nameAt(seats, dealer)} dealt`
})

/** The next deal does not wait, so the last one stays on show until it is put away or the near seat plays. */
const justScored = computed(() => {
  const deals = vars.value.sheet.length
  if (deals > varsOf(settled.value).sheet.length || settled.value.result?.reason === 'played') return true
  return deals > 0 && awaitsFirstCard(settled.value)
})
const wanted = ref<boolean | null>(null)
const showsSummary = computed(() => wanted.value ?? justScored.value)
watch(
  () => vars.value.sheet.length,
  () => (wanted.value = null),
)

async function putAway() {
  taps.shield()
  wanted.value = false
  await nextTick()
  score.value?.$el.focus({ preventScroll: true })
}
</script>

<template>
  <div class="zing relative flex flex-1">
    <div class="seats" :class="{ four }" :inert="showsSummary">
      <SideWinnings :side="1 - (near % 2)" :sideways="four" class="theirs" />
      <MatchScore ref="score" class="score" @click="wanted = true" />
      <div v-for="{ place, seat } in others" :key="place" class="place" :class="place">
        <SeatPlate :seat="seat" :compact="four" class="plate">
          <span v-if="four && place === 'top' && snapshot.you.seat !== null" class="text-xs text-gold">Partner</span>
        </SeatPlate>
        <FannedHand :seat="seat" :turn="PLACES[place]" class="fan" />
      </div>
      <ZingPile class="middle" />
      <p class="caption font-display lining-nums sm:text-lg short:text-sm"><SentenceText :sentence="caption" /></p>
      <OwnHand v-if="snapshot.you.seat !== null" :seat="near" :covered="showsSummary || !playing" class="own" />
      <FannedHand v-else :seat="near" :turn="0" class="own" />
      <SeatPlate :seat="near" :compact="four" class="me" />
      <SideWinnings :side="near % 2" class="ours" />
    </div>
    <DealSummary v-if="showsSummary" @close="putAway" />
  </div>
</template>

<style scoped>
.zing {
  --hand: clamp(3.5rem, min(11svh, 19vw), 6rem);
  --card: clamp(3.25rem, min(9.5svh, 17vw), 5.5rem);
  --small: clamp(2rem, min(5.6svh, 10vw), 3.5rem);
  --won: var(--small);
  --open: 2.75rem;
}

.seats {
  display: grid;
  flex: 1;
  min-width: 0;
  grid-template: auto auto auto 1fr auto auto auto / repeat(6, minmax(0, 1fr));
  place-items: center;
  gap: 0.25rem;
  padding: 0.5rem;

  > *,
  .plate {
    max-width: 100%;
  }
}

.theirs {
  grid-area: 1 / 1 / 2 / 3;
  place-self: start;
}

.score {
  grid-area: 1 / 5 / 2 / 7;
  place-self: start end;
}

.middle {
  grid-area: 4 / 1 / 5 / 7;
  --stock: 33%;
  width: 100%;
}

.caption {
  grid-area: 5 / 1 / 6 / 7;
  text-align: center;
}

.own {
  grid-area: 6 / 1 / 7 / 7;
  margin-bottom: 0.25rem;
}

.me {
  grid-area: 7 / 1 / 8 / 5;
  place-self: end start;
}

.ours {
  grid-area: 7 / 4 / 8 / 7;
  place-self: end;
}

@media (width < 40rem) {
  .place {
    display: contents;
  }

  .top .fan {
    grid-area: 1 / 3 / 2 / 5;
  }

  .top .plate {
    grid-area: 2 / 1 / 3 / 7;
  }

  .left .plate {
    grid-area: 3 / 1 / 4 / 4;
    justify-self: start;
  }

  .right .plate {
    grid-area: 3 / 4 / 4 / 7;
    justify-self: end;
  }

  .left .fan {
    grid-area: 4 / 1;
    place-self: start end;
    margin-right: -0.125rem;
  }

  .right .fan {
    grid-area: 4 / 6;
    place-self: start;
    margin-left: -0.125rem;
  }

  .four .middle {
    --stock: calc(var(--small) * 1.55);
    grid-column: 2 / 6;
  }
}

@media (width >= 40rem) {
  .zing {
    --hand: clamp(4rem, min(13.5svh, 10vw), 8.5rem);
    --card: clamp(4rem, min(13.5svh, 10vw), 8.5rem);
    --small: clamp(3rem, min(8.5svh, 7vw), 5.5rem);
    --open: clamp(3.5rem, 9.5svh, 6rem);
  }

  .seats {
    grid-template: auto 1fr auto auto / minmax(0, 1fr) minmax(auto, 2.2fr) minmax(0, 1fr);
    gap: 0.25rem 0.5rem;
    padding: 0.75rem 1rem;
  }

  .place {
    display: flex;
    flex-direction: column;
    align-items: center;
    gap: 0.25rem;
  }

  .theirs {
    grid-area: 1 / 1;
    margin: 0.5rem;
  }

  .four .theirs {
    place-self: end start;
    margin-left: 0;
  }

  .top {
    grid-area: 1 / 2;
  }

  .score {
    grid-area: 1 / 3;
  }

  .left {
    grid-area: 2 / 1 / 4;
    justify-self: start;
    align-items: start;
  }

  .middle {
    grid-area: 2 / 2;
    width: calc(100% + 2rem);
    max-width: none;
  }

  .right {
    grid-area: 2 / 3 / 4;
    justify-self: end;
    align-items: end;
  }

  .caption {
    grid-area: 3 / 2;
  }

  .me {
    grid-area: 4 / 1;
  }

  .own {
    grid-area: 4 / 2;
  }

  .ours {
    grid-area: 4 / 3;
    margin-right: 0.5rem;
  }
}

/* A phone on its side. Everybody keeps their place, but a plate and its hand lie side by side. */
@media (width >= 40rem) and (height < 32rem) {
  .zing {
    --hand: clamp(2.75rem, 13svh, 4.5rem);
    --card: clamp(2.25rem, 11.5svh, 4rem);
    --small: clamp(1.6rem, 7.5svh, 2.5rem);
    --open: 2.5rem;
  }

  .seats {
    grid-template-columns: minmax(0, 1fr) minmax(auto, 1.4fr) minmax(0, 1fr);
    gap: 0 0.5rem;
    padding: 0.25rem 0.5rem;
  }

  .place {
    flex-direction: row;
    align-items: center;
  }

  .left,
  .right {
    align-self: end;
  }

  .right {
    flex-direction: row-reverse;
  }

  .theirs,
  .four .theirs {
    place-self: start;
    margin: 0;
  }

  .score {
    grid-row: 1 / 3;
  }

  .middle {
    width: 100%;
  }

  .own {
    margin: 0.25rem 0 0;
  }
}
</style>
