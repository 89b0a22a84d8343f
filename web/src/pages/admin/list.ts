import { onScopeDispose, reactive, ref, shallowRef, watch, type WatchSource } from 'vue'
import { useLoading } from '@/feedback/loading'
import { fetchPages, type Page } from '@/net/pages'

export interface List<Item> {
  /** Null until the first answer. */
  items: Item[] | null
  hasMore: boolean
  trouble: string | null
  load(): Promise<void>
  more(): Promise<void>
}

/**
 * A list that grows a page at a time. No socket tells of its changes, so all its pages are fetched again when the
 * admin comes back to the tab. When `subject` changes, it starts again from the first page.
 */
export function useList<Item>(
  fetchPage: (cursor: string | null) => Promise<Page<Item>>,
  subject: WatchSource = () => null,
): List<Item> {
  const items = shallowRef<Item[] | null>(null)
  const hasMore = ref(false)
  let pages = 1
  let newest = 0

  const { load, trouble } = useLoading(async () => {
    const number = ++newest
    const found = await fetchPages(fetchPage, pages)
    if (number !== newest) return
    items.value = found.items
    hasMore.value = found.hasMore
  })

  function show(count: number) {
    pages = count
    return load()
  }

  const comeBack = () => document.hidden || load()
  addEventListener('visibilitychange', comeBack)
  onScopeDispose(() => removeEventListener('visibilitychange', comeBack))
  watch(subject, () => show(1), { immediate: true })
  return reactive({ items, hasMore, trouble, load, more: () => show(pages + 1) })
}
