export interface Page<Item> {
  items: Item[]
  next?: string | null
}

/** The items of the first `mostPages` pages, each fetched with the `next` of the one before. */
export async function fetchPages<Item>(fetchPage: (cursor: string | null) => Promise<Page<Item>>, mostPages: number) {
  const items: Item[] = []
  let cursor: string | null = null
  for (let count = 0; count < mostPages; count++) {
    const page: Page<Item> = await fetchPage(cursor)
    items.push(...page.items)
    if (!(cursor = page.next ?? null)) break
  }
  return { items, hasMore: cursor !== null }
}

/** A list that changes between two requests can have an item on both pages. It keeps its first place. */
export const withoutRepeats = <Item extends { id: string }>(items: Item[]) => [
  ...new Map(items.map((item) => [item.id, item])).values(),
]
