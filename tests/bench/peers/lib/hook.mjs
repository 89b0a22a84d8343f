// Preloaded into each server: collects garbage on request, and exits when the driver does.
process.on('message', () => {
  globalThis.gc()
  process.send(process.memoryUsage().heapUsed)
})
process.on('disconnect', () => process.exit())
