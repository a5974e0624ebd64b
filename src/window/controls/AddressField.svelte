<!-- Shows a secret only while it is being typed by hand. Otherwise the field holds the backend's masked text. -->
<script lang="ts">
  import type { HTMLInputAttributes } from 'svelte/elements';
  import { t } from '../../i18n.svelte';
  import { getSession } from '../../state/session.svelte';

  interface Props extends HTMLInputAttributes {
    address: string;
    onedit: (address: string) => void;
    /** Called once the field has been left, and the backend has read its text. */
    onleave?: () => void;
  }
  let { address, onedit, onleave, ...rest }: Props = $props();

  const { addresses } = getSession();
  /** The text, for as long as all of it is on screen by the user's own hand. */
  let typed: string | null = $state(null);
  /** An edit of the masked text leaves the secret out. Taking the edit back brings it back. */
  let beforeEdit: { text: string; address: string } | null = null;

  const isTyping = $derived(typed === address && !rest.readonly);
  const facts = $derived(addresses.factsOf(address));
  const isVeiled = $derived(!isTyping && !facts);
  const isMasked = $derived(!isTyping && Boolean(facts?.has_secret));
  const text = $derived(isMasked ? addresses.nameOf(address) : address);

  function edit(event: Event & { currentTarget: HTMLInputElement }): void {
    const { inputType = '', data } = event as Partial<InputEvent>;
    const input = event.currentTarget;
    const isByHand =
      /^delete|Composition/.test(inputType) || (inputType === 'insertText' && data?.length === 1);
    if (isMasked) beforeEdit = { text, address };
    if (!isByHand || input.value === '') beforeEdit = null;
    const restored = input.value === beforeEdit?.text ? beforeEdit.address : null;
    typed = isByHand && !isVeiled && !restored ? input.value : null;
    onedit(restored ?? input.value);
    // The masked text may be the same as before, which would not be written again.
    if (isMasked) input.value = text;
  }

  /** A field of one line would lose a command's line breaks, and a paste into a mask would mean nothing. */
  function paste(event: ClipboardEvent): void {
    const pasted = event.clipboardData?.getData('text/plain').trim() ?? '';
    if (rest.readonly || !pasted || !(isMasked || pasted.includes('\n'))) return;
    event.preventDefault();
    [typed, beforeEdit] = [null, null];
    onedit(pasted);
  }

  async function leave(): Promise<void> {
    [typed, beforeEdit] = [null, null];
    if (!facts) await addresses.learn(address);
    onleave?.();
  }
</script>

<input
  value={text}
  class={{ veiled: isVeiled }}
  title={isMasked ? t('secret-hidden') : undefined}
  spellcheck="false"
  autocapitalize="off"
  autocomplete="off"
  oninput={edit}
  onpaste={paste}
  onblur={leave}
  {...rest}
/>

<style>
  /* For the moment that the backend needs to say whether there is a secret in it. */
  .veiled,
  .veiled::selection {
    color: transparent;
  }
</style>
