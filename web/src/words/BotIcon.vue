<template>
  <svg viewBox="0 0 24 24" class="size-2/3" fill="none" stroke="currentColor" stroke-width="1.8">
    <rect x="4" y="8" width="16" height="11" rx="3" />
    <path d="M12 8V4M9 12v3M15 12v3M1.5 12v3M22.5 12v3" stroke-linecap="round" />
  </svg>
</template>
