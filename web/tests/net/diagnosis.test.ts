import { beforeEach, expect, test } from 'vitest'
import { socketObstacle, startDiagnosis } from '@/net/diagnosis'
import { fakeBrowser } from '../fixtures'

const UP = { challenge: 'c' }
const DOWN = { code: 'UNAVAILABLE', message: 'The server is busy or restarting.' }
let answers: object[]

beforeEach(() => {
  fakeBrowser(() => answers.shift()!)
  socketObstacle.value = null
})

test('a server that comes back just after a socket failed is no obstacle', async () => {
  answers = [DOWN, UP, DOWN, UP]
  const diagnosis = startDiagnosis()
  while (answers.length) {
    await diagnosis.failed()
    expect(socketObstacle.value).toBeNull()
  }
})

test('sockets that fail between two answers are blocked, until one opens', async () => {
  answers = [UP, UP]
  const diagnosis = startDiagnosis()
  await diagnosis.failed()
  await diagnosis.failed()
  expect(socketObstacle.value).toContain('WebSocket')
  diagnosis.end()
  expect(socketObstacle.value).toBeNull()
})

test('once a socket has opened, an outage costs no further requests', async () => {
  answers = [UP]
  const diagnosis = startDiagnosis()
  diagnosis.end()
  await diagnosis.failed()
  expect(answers).toEqual([UP])
})
