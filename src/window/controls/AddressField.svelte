<!-- A pasted request or a password is shown only while it is being edited. -->
<script lang="ts">
  import type { HTMLInputAttributes } from 'svelte/elements';
  import { holdsSecret, nameOf } from '../../state/addresses';

  let {
    address,
    onedit,
    ...rest
  }: { address: string; onedit: (address: string) => void } & HTMLInputAttributes = $props();

  let isFocused = $state(false);
</script>

<input
  value={holdsSecret(address) && (!isFocused || rest.readonly) ? nameOf(address) : address}
  spellcheck="false"
  autocapitalize="off"
  autocomplete="off"
  oninput={(event) => onedit(event.currentTarget.value)}
  onfocus={() => (isFocused = true)}
  onblur={() => (isFocused = false)}
  {...rest}
/>
