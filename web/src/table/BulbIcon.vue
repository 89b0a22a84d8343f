<template>
  <svg viewBox="0 0 24 24" class="fill-none stroke-current stroke-2" aria-hidden="true">
    <path
      d="M9 17c0-3-3.5-4-3.5-8a6.5 6.5 0 0 1 13 0c0 4-3.5 5-3.5 8zM10 21h4"
      stroke-linecap="round"
      stroke-linejoin="round"
    />
  </svg>
</template>
