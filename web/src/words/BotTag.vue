<template>
  <small
    class="ml-1 inline-block shrink-0 self-center rounded border border-current/50 px-0.5 align-middle font-sans text-[0.625rem]/3 font-bold uppercase"
  >
    {{ ' bot' }}
  </small>
</template>
