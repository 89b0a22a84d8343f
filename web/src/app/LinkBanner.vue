<template>
  <p
    role="alert"
    class="fixed top-2 left-1/2 z-40 flex w-max -translate-x-1/2 items-center gap-2 rounded-full bg-gold px-4 py-2 text-sm font-semibold text-coal shadow-lg"
  >
    <span class="spinner" />
    Connection lost. Reconnecting…
  </p>
</template>
