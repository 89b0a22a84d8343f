<template>
  <p class="m-auto max-w-sm p-6 text-center">This game has no screen in the browser. You can follow it in the log.</p>
</template>
