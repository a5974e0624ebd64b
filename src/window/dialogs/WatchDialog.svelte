<script lang="ts">
  import { t } from '../../i18n.svelte';
  import { getSession } from '../../state/session.svelte';
  import AddressNotes from '../AddressNotes.svelte';
  import AddressField from '../controls/AddressField.svelte';
  import Dialog from './Dialog.svelte';

  const { form, testing } = getSession();
  let every: HTMLInputElement;
  const opensOnce = $derived(form.facts.some((facts) => facts?.opens_once));

  async function run(): Promise<void> {
    if (!opensOnce && every.reportValidity()) await testing.watch();
  }
</script>

<Dialog title={t('watch')} onenter={run}>
  <p>{t('watch.text')}</p>
  {#each [0, 1] as const as side (side)}
    <label class="field">
      {t(`address-${side}`)}<AddressField
        address={form.subject.addresses[side]}
        onedit={(address) => form.setAddress(side, address)}
        id="watch-{side}"
        placeholder={t(`address-${side}.placeholder`)}
      />
    </label>
  {/each}
  {#if opensOnce}
    <p class="wrong" role="alert">{t('watch.token')}</p>
  {:else}
    <AddressNotes typed={form.subject.addresses} />
  {/if}
  <label class="field">
    {t('watch.every')}
    <input
      id="every"
      type="number"
      min="1"
      max="86400"
      placeholder="60"
      bind:this={every}
      bind:value={form.everySeconds}
    />
  </label>
  <label class="check">
    <input
      id="watch-pages"
      type="checkbox"
      bind:checked={() => form.method.pages !== null, (loads) => (form.method.pages = loads ? 'load' : null)}
    />
    <span>{t('watch.pages')} <span class="meaning">{t('watch.pages-meaning')}</span></span>
  </label>
  {#snippet buttons()}
    <button id="start-watch" class="primary" disabled={opensOnce || form.names.length === 0} onclick={run}>
      {t('watch.start')}
    </button>
  {/snippet}
</Dialog>
