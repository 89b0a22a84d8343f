import { defineStore } from 'pinia'
import { ref } from 'vue'
import { browserStorage } from '@/net/storage'

const MUTED_KEY = 'facedown.muted'
const ATTACK_SECONDS = 0.008

type Note = [hertz: number, after: number, seconds: number, volume: number]

const TUNES = {
  turn: [
    [587, 0, 0.25, 0.07],
    [784, 0.09, 0.4, 0.07],
  ],
  capture: [
    [330, 0, 0.09, 0.12],
    [247, 0.05, 0.16, 0.12],
  ],
  end: [
    [392, 0, 0.7, 0.06],
    [494, 0.13, 0.7, 0.06],
    [587, 0.26, 0.8, 0.06],
    [784, 0.42, 1.3, 0.06],
  ],
} satisfies Record<string, Note[]>

export type Sound = keyof typeof TUNES

function strike(context: AudioContext, [hertz, after, seconds, volume]: Note) {
  const start = context.currentTime + after
  const tone = new OscillatorNode(context, { type: 'triangle', frequency: hertz })
  const envelope = new GainNode(context, { gain: 0 })
  envelope.gain
    .setValueAtTime(0, start)
    .linearRampToValueAtTime(volume, start + ATTACK_SECONDS)
    .exponentialRampToValueAtTime(0.0001, start + seconds)
  tone.connect(envelope).connect(context.destination)
  tone.start(start)
  tone.stop(start + seconds)
}

export const useSpeaker = defineStore('speaker', () => {
  const muted = ref(browserStorage.get(MUTED_KEY) === 'true')
  let context: AudioContext | undefined

  /** Browsers allow no sound before the first gesture, and Safari starts it only during one. */
  function wake() {
    if (muted.value || !navigator.userActivation.hasBeenActive) return
    context ??= new AudioContext()
    if (context.state !== 'running') context.resume().catch(() => {})
  }

  function play(sound: Sound) {
    // A suspended context would save the notes up, and play them all at once.
    if (muted.value || context?.state !== 'running') return
    for (const note of TUNES[sound]) strike(context, note)
  }

  function toggle() {
    muted.value = !muted.value
    browserStorage.set(MUTED_KEY, String(muted.value))
    wake()
  }

  wake()
  for (const gesture of ['click', 'keydown']) addEventListener(gesture, wake, { capture: true })
  addEventListener('storage', () => (muted.value = browserStorage.get(MUTED_KEY) === 'true'))
  return { muted, play, toggle }
})
