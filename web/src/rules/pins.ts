import { humanize } from '@/games/generic/model/wording'
import type { Pin } from '@/games/screen'
import type { Rules } from '@/protocol'

/** In pixels from the picture's top left corner. */
export interface Box {
  left: number
  top: number
  width: number
  height: number
}

export interface PlacedPin extends Pin {
  outline: Box
  /** The centre of its number. */
  x: number
  y: number
}

const PIN_PX = 20

/** A pin for each sentence of `help` in the game's look. */
export function pinsOf({ look, stacks, variables }: Rules): Pin[] {
  const labelIn = (declared: { name: string; label?: string }[], name: string) =>
    declared.find((each) => each.name === name)?.label
  const pin = (sort: string, name: string, text?: string, label?: string) =>
    text ? { at: `[data-about=${JSON.stringify(`${sort}:${name}`)}]`, label: label || humanize(name), text } : []
  return [
    ...Object.entries(look?.stacks ?? {}).flatMap(([name, { help }]) =>
      pin('stack', name, help, labelIn(stacks, name)),
    ),
    ...Object.entries(look?.variables ?? {}).flatMap(([name, { help }]) =>
      pin('variable', name, help, labelIn(variables, name)),
    ),
    ...Object.entries(look?.marks ?? {}).flatMap(([name, { help, label, symbol }]) =>
      pin('mark', name, help, symbol ? `${symbol} ${label || humanize(name)}` : label),
    ),
  ]
}

/** Of the elements that a pin could mean, the largest is the easiest to make out, and is mostly the viewer's own. */
function outlineOf(picture: HTMLElement, selector: string): Box | undefined {
  const origin = picture.getBoundingClientRect()
  const largest = [...picture.querySelectorAll(selector)]
    .map((element) => element.getBoundingClientRect())
    .filter(({ width, height, top }) => width > 1 && height > 1 && top < origin.bottom)
    .toSorted((a, b) => Math.round(a.width * a.height - b.width * b.height))
    .at(-1)
  if (!largest) return undefined
  return {
    left: largest.left - origin.left,
    top: largest.top - origin.top,
    width: largest.width,
    height: largest.height,
  }
}

/** The places round an outline where a number could stand, best first: above and below there is often a caption. */
function placesRound({ left, top, width, height }: Box) {
  const [side, corner] = [PIN_PX / 2, PIN_PX / 4]
  return [
    { x: left - side, y: top + height / 2 },
    { x: left + width + side, y: top + height / 2 },
    { x: left - corner, y: top - corner },
    { x: left + width + corner, y: top - corner },
    { x: left - corner, y: top + height + corner },
    { x: left + width + corner, y: top + height + corner },
    { x: left + width / 2, y: top - side },
    { x: left + width / 2, y: top + height + side },
  ]
}

/** Finds what the pins point at, and gives each a place clear of the others. One that finds nothing is left out. */
export function placePins(picture: HTMLElement, pins: Pin[]): PlacedPin[] {
  const found = pins.flatMap((pin) => {
    const outline = outlineOf(picture, pin.at)
    return outline ? { ...pin, outline } : []
  })
  const placed: PlacedPin[] = []
  const radius = PIN_PX / 2
  const inside = (value: number, size: number) => Math.max(radius, Math.min(size - radius, value))
  for (const pin of found) {
    const places = placesRound(pin.outline).map(({ x, y }) => {
      const place = { x: inside(x, picture.clientWidth), y: inside(y, picture.clientHeight) }
      const touched = found.filter(
        ({ outline: { left, top, width, height } }) =>
          Math.abs(place.x - left - width / 2) < width / 2 + radius - 1 &&
          Math.abs(place.y - top - height / 2) < height / 2 + radius - 1,
      )
      const hidesPin = placed.some((other) => Math.hypot(other.x - place.x, other.y - place.y) < PIN_PX)
      return { place, harm: hidesPin ? Infinity : touched.length }
    })
    placed.push({ ...pin, ...places.reduce((best, each) => (each.harm < best.harm ? each : best)).place })
  }
  return placed
}
