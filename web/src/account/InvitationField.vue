<script setup lang="ts">
import { ref, useId } from 'vue'
import { useRoute, useRouter } from 'vue-router'
import { LINK_MARK } from './devices/deviceLinks'
import { invitation } from './invitation'
import { readPasted } from './pasted'

const problem = defineModel<string>('problem', { required: true })
const route = useRoute()
const router = useRouter()
const typed = ref('')
const id = useId()

function accept() {
  const { type, code } = readPasted(typed.value)
  if (type === 'device link') router.replace({ query: route.query, hash: LINK_MARK + code })
  else if (type === 'invitation' || /^[a-z0-9]{20}$/i.test(code)) invitation.value = code
  else if (/^\w{4}([ -]\w{4}){4}$/.test(code))
    problem.value = 'That looks like a recovery code. Choose “I already have an account”.'
  else problem.value = 'That is no invitation. Check that you have copied all of it.'
}
</script>

<template>
  <form @submit.prevent="accept">
    <label :for="id" class="mb-1 block text-sm font-semibold">Invitation link</label>
    <div class="flex gap-2">
      <input
        :id="id"
        v-model="typed"
        class="field w-0 flex-1"
        autocomplete="off"
        autocapitalize="none"
        autocorrect="off"
        spellcheck="false"
        required
        :aria-describedby="`${id}-problem`"
        @input="problem = ''"
      />
      <button class="button button-main">Continue</button>
    </div>
    <p :id="`${id}-problem`" role="alert" class="mt-1 text-sm text-danger">{{ problem }}</p>
  </form>
</template>
