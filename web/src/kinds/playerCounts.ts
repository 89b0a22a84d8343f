import { counted } from '@/words/sentence'

export function playerCounts(counts: number[]): string {
  const [least, most] = [Math.min(...counts), Math.max(...counts)]
  if (least === most) return counted(most, 'player')
  if (counts.length > 2 && counts.length === most - least + 1) return `${least} to ${most} players`
  return `${new Intl.ListFormat('en', { type: 'disjunction' }).format(counts.map(String))} players`
}
