<!-- For the helpdesk: a link or a file that opens a user's app with this test filled in. -->
<script lang="ts">
  import { t } from '../i18n.svelte';
  import type { Session } from '../state/session.svelte';
  import CopyButton from './CopyButton.svelte';
  import Dialog from './Dialog.svelte';

  let { session, onclose }: { session: Session; onclose: () => void } = $props();

  const form = $derived(session.form);
  let link = $state('');

  $effect(() => {
    let isCurrent = true;
    // Half-typed addresses are no error worth showing; there is simply no link yet.
    const made =
      form.request.addresses.length > 0
        ? session.backend.makeLink(form.request).catch(() => '')
        : Promise.resolve('');
    void made.then((answer) => isCurrent && (link = answer));
    return () => (isCurrent = false);
  });

  async function save(): Promise<void> {
    if (await session.save(() => session.backend.saveRequest(form.request))) onclose();
  }
</script>

<Dialog title={t('ask-someone')} {session} {onclose}>
  <p>{t('ask-someone.text')}</p>
  <div class="fields">
    {#each [0, 1] as const as side (side)}<label>
        {t(`address-${side}`)}<input id="ask-{side}" bind:value={form.addresses[side]} spellcheck="false" />
      </label>{/each}
    <label>{t('heading-ticket')}<input id="ask-ticket" bind:value={form.ticket} maxlength="100" /></label>
    <label class="link">{t('link')}<textarea id="link" rows="2" readonly value={link}></textarea></label>
  </div>
  <div class="buttons">
    <CopyButton text={link} label={t('copy-link')} />
    <button id="save" disabled={!link} onclick={save}>{t('save-request')}</button>
  </div>
</Dialog>

<style>
  .fields {
    display: grid;
    grid-template-columns: 2fr 2fr 1fr;
    align-items: end;
    gap: 12px;
    margin-bottom: 14px;
  }
  label {
    display: grid;
    gap: 3px;
  }
  .link {
    grid-column: 1 / -1;
  }
</style>
