/** Offsets from the middle of a 200 by 280 card. */
type Pip = [x: number, y: number]

const pairs = (...heights: number[]) =>
  heights.flatMap((y): Pip[] => [
    [-33, y],
    [33, y],
  ])
const singles = (...heights: number[]) => heights.map((y): Pip => [0, y])

export const PIPS: Record<string, Pip[]> = {
  2: singles(-80, 80),
  3: singles(-80, 0, 80),
  4: pairs(-80, 80),
  5: [...pairs(-80, 80), ...singles(0)],
  6: pairs(-80, 0, 80),
  7: [...pairs(-80, 0, 80), ...singles(-40)],
  8: [...pairs(-80, 0, 80), ...singles(-40, 40)],
  9: [...pairs(-84, -28, 28, 84), ...singles(0)],
  10: [...pairs(-84, -28, 28, 84), ...singles(-56, 56)],
}
