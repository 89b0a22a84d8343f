import { nextTick } from 'vue'
import type { Spot, Step } from '@/protocol'

const FLIGHT_MS = 380
const STAGGER_MS = 45
/** More copies than this in the air at once look no different. */
const MOST_COPIES = 12

/** Where something lies on the stage, and a copy of how it looks if it is drawn as a card. */
interface Pose {
  x: number
  y: number
  width: number
  height: number
  angle: number
  element: HTMLElement | null
  look: HTMLElement | null
}

function angleOf(element: Element | null, stage: HTMLElement): number {
  if (!element || element === stage) return 0
  const { transform, rotate } = getComputedStyle(element)
  const { a, b } = new DOMMatrix(transform)
  return (Math.atan2(b, a) * 180) / Math.PI + (parseFloat(rotate) || 0) + angleOf(element.parentElement, stage)
}

function copyOf(element: HTMLElement): HTMLElement {
  const copy = element.cloneNode(true) as HTMLElement
  copy.removeAttribute('data-card')
  copy.removeAttribute('data-blank')
  Object.assign(copy.style, { position: 'absolute', inset: 0, width: '100%', height: '100%', margin: 0 })
  Object.assign(copy.style, { transform: 'none', rotate: 'none', translate: 'none', backfaceVisibility: 'hidden' })
  return copy
}

export const stackElement = (stage: HTMLElement, name: string) =>
  stage.querySelector<HTMLElement>(`[data-stack="${CSS.escape(name)}"]`)

function poseOf(stage: HTMLElement, name: string | null, spot: Spot | undefined): Pose | null {
  const stack = name === null ? null : stackElement(stage, name)
  if (!stack) return null
  const own = spot?.id ? stack.querySelector<HTMLElement>(`[data-card="${CSS.escape(spot.id)}"]`) : null
  const drawn = own ?? [...stack.querySelectorAll<HTMLElement>('[data-blank]')].at(-1)
  const element = drawn ?? stack
  const box = element.getBoundingClientRect()
  const origin = stage.getBoundingClientRect()
  return {
    x: box.x + box.width / 2 - origin.x - stage.clientLeft,
    y: box.y + box.height / 2 - origin.y - stage.clientTop,
    width: element.offsetWidth,
    height: element.offsetHeight,
    angle: angleOf(element, stage),
    element: own,
    look: drawn ? copyOf(drawn) : null,
  }
}

function launch(stage: HTMLElement, from: Pose | null, to: Pose | null, turns: boolean, timing: EffectTiming) {
  const model = to?.look ? to : from
  if (!model?.look) return null
  const { width, height } = model
  const middle = { ...model, x: stage.clientWidth / 2, y: stage.clientHeight / 2, angle: 0 }
  const flips = turns && from?.look && to?.look
  const frame = (pose: Pose, turn: number) =>
    `translate(${pose.x - width / 2}px, ${pose.y - height / 2}px) rotate(${pose.angle}deg) ` +
    `scale(${pose.look ? pose.width / width : 1}) perspective(${width * 6}px) rotateY(${turn}deg)`

  const flyer = document.createElement('div')
  flyer.dataset.flying = ''
  flyer.ariaHidden = 'true'
  flyer.className = 'pointer-events-none absolute top-0 left-0 z-20 transform-3d'
  Object.assign(flyer.style, { width: `${width}px`, height: `${height}px` })
  flyer.append(model.look)
  if (flips && from.look) {
    from.look.style.transform = 'rotateY(180deg)'
    flyer.append(from.look)
  }
  stage.append(flyer)
  const frames = [
    { transform: frame(from ?? middle, flips ? -180 : 0), ...(!from && { opacity: 0 }) },
    { transform: frame(to ?? middle, 0), ...(!to?.look && { opacity: 0 }) },
  ]
  flyer.animate(frames, timing)
  const hiding = to?.element?.animate({ opacity: [0, 0] }, timing)
  return () => {
    flyer.remove()
    hiding?.cancel()
  }
}

/** Waits on a timer and not for an animation's end, which a tab that has just been hidden may never report. */
export const pause = (ms: number) => new Promise<void>((resolve) => setTimeout(resolve, ms))

/** The milliseconds that so many cards take to fly at normal speed. */
export const flightTime = (cards: number) => FLIGHT_MS + (Math.min(cards, MOST_COPIES) - 1) * STAGGER_MS

/** Flies copies of the cards from where they lay before `commit` to where they lie after it. */
export async function fly(
  stage: HTMLElement,
  move: { source: string | null; target: string | null; cards: Step[] },
  commit: () => void,
  rate: number,
) {
  const steps = move.cards.slice(-MOST_COPIES)
  const starts = steps.map((step) => poseOf(stage, move.source, step.source))
  commit()
  await nextTick()
  const ends = steps.map((step) => poseOf(stage, move.target, step.target))
  const landings = steps.flatMap(({ source, target }, index) => {
    // A card that is drawn as a blank shows its back, even in a replay that knows its face.
    const turns =
      ((starts[index]?.element && source?.face) ?? null) !== ((ends[index]?.element && target?.face) ?? null)
    const [duration, delay] = [FLIGHT_MS / rate, (index * STAGGER_MS) / rate]
    const timing: EffectTiming = { duration, delay, easing: 'cubic-bezier(.3,.1,.2,1)', fill: 'both' }
    return launch(stage, starts[index] ?? null, ends[index] ?? null, turns, timing) ?? []
  })
  if (landings.length) await pause(flightTime(steps.length) / rate)
  landings.forEach((land) => land())
}
