import { defineStore } from 'pinia'
import { shallowRef } from 'vue'

/** The longest gap that Windows and macOS take for a double click, unless they are told otherwise. */
const DOUBLE_TAP_MS = 500

interface Tap {
  x: number
  y: number
  at: number
}

/** Keeps the second half of a double tap from landing on whatever the first half brought under the finger. */
export const useTaps = defineStore('taps', () => {
  /** The tap whose place `TapShield` covers for now. */
  const shielded = shallowRef<Tap | null>(null)
  let last: Tap | null = null
  let timer: ReturnType<typeof setTimeout> | undefined

  function note({ detail, clientX, clientY }: MouseEvent) {
    // A click that was made with the keyboard counts no taps, and has no place.
    last = detail > 0 ? { x: clientX, y: clientY, at: performance.now() } : null
  }

  /** Covers the place of the last tap. Call it when one control replaces another that may just have been tapped. */
  function shield() {
    const left = last ? last.at + DOUBLE_TAP_MS - performance.now() : 0
    if (left <= 0) return
    shielded.value = last
    clearTimeout(timer)
    timer = setTimeout(() => (shielded.value = null), left)
  }

  for (const type of ['mousedown', 'click'] as const) addEventListener(type, note, { capture: true })
  return { shielded, shield }
})
