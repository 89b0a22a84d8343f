// Plays a turn of War with a client that is generated from the server's OpenAPI document. See test_openapi.py.
import assert from 'node:assert/strict'
import createClient from 'openapi-fetch'
import type { paths } from './api.js'

const documentUrl = process.argv[2]
const { servers } = (await (await fetch(documentUrl)).json()) as { servers: { url: string }[] }
const baseUrl = new URL(servers[0].url, documentUrl).href
const anybody = createClient<paths>({ baseUrl })

async function logIn(name: string) {
  const { data } = await anybody.POST('/api/v1/sessions', { body: { name, cookie: false } })
  assert.ok(data)
  return createClient<paths>({ baseUrl, headers: { Authorization: `Bearer ${data.token}` } })
}

const [ada, bo] = [await logIn('Ada'), await logIn('Bo')]
const { data: opened } = await ada.POST('/api/v1/games', { body: { kind: 'war' } })
assert.ok(opened)
const params = { path: { game_id: opened.id } }
const { data: joined } = await bo.POST('/api/v1/games/{game_id}/join', { params })
assert.ok(joined?.status === 'playing')

const { data: listed } = await bo.GET('/api/v1/games', {
  params: { query: { mine: true, status: 'playing', limit: 1 } },
})
assert.equal(listed?.games[0].id, opened.id)

const { data: before } = await ada.GET('/api/v1/games/{game_id}', { params })
assert.ok(before)
const body = { action: before.legal[0], version: before.version }
const { data: after } = await ada.POST('/api/v1/games/{game_id}/actions', { params, body })
assert.ok(after && after.version > before.version)

const { error, response } = await anybody.POST('/api/v1/games/{game_id}/actions', { params, body })
assert.ok(error)
console.log(response.status, error.code, error.message)

export async function mistakesThatTheTypesCatch() {
  // @ts-expect-error A table needs a kind.
  await ada.POST('/api/v1/games', { body: {} })
  // @ts-expect-error The limit is a number.
  await ada.GET('/api/v1/games', { params: { query: { limit: 'ten' } } })
  // @ts-expect-error There is no such code.
  return error?.code === 'TEAPOT'
}
