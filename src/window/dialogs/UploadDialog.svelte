<!-- The only way to start an upload. Its confirmation holds for one address, size and method, once. -->
<script lang="ts">
  import type { UploadMethod } from '../../bindings';
  import { t } from '../../i18n.svelte';
  import { getSession } from '../../state/session.svelte';
  import AddressNotes from '../AddressNotes.svelte';
  import AddressField from '../controls/AddressField.svelte';
  import Dialog from './Dialog.svelte';

  const session = getSession();
  const { addresses, form, recall, refusedUpload, shown, testing } = session;

  const [LEAST_MB, MOST_MB] = [0.001, 2000];
  const last = refusedUpload?.upload ?? shown?.report.sides[0]?.upload;
  const hasLost = shown !== null && testing.isRepeat && recall.hasLostSecrets(shown);
  // Never the address of a download, whose file a PUT would replace.
  let typed = $state(refusedUpload?.address ?? (last ? form.subject.addresses[0] : ''));
  let megabytes: number | null = $state(last ? last.bytes / 1e6 : 10);
  let method: UploadMethod = $state(last?.method ?? 'PUT');
  let confirmed: string | null = $state(null);

  const address = $derived(typed.trim());
  const isSized = $derived(megabytes !== null && megabytes >= LEAST_MB && megabytes <= MOST_MB);
  const terms = $derived(JSON.stringify([address, megabytes, method]));
  const isReady = $derived(isSized && address !== '' && confirmed === terms);

  async function run(): Promise<void> {
    if (isReady) await testing.upload(address, { method, bytes: Math.round((megabytes ?? 0) * 1e6) });
  }
</script>

<Dialog title={t('upload')} onenter={run}>
  <p>{t('upload.text')}</p>
  <label class="field">
    {t('upload.address')}<AddressField
      address={typed}
      onedit={(address) => (typed = address)}
      id="upload-address"
      placeholder="https://"
    />
    {#if hasLost && !form.hasSecrets && !addresses.factsOf(address)?.has_secret}<span class="meaning">
        {t('paste.lost-text')}
      </span>{/if}
  </label>
  <AddressNotes typed={[typed]} />
  <div class="fields">
    <label class="field">
      {t('upload.size')}
      <input
        id="upload-size"
        type="number"
        min={LEAST_MB}
        max={MOST_MB}
        step="any"
        aria-invalid={!isSized}
        bind:value={megabytes}
      />
    </label>
    <label class="field">
      {t('upload.method')}
      <select id="upload-method" bind:value={method}><option>PUT</option><option>POST</option></select>
    </label>
  </div>
  {#if !isSized}<p class="wrong" role="alert">{t('upload.range', { least: LEAST_MB, most: MOST_MB })}</p>{/if}
  <label class="check consent">
    <input
      id="upload-confirm"
      type="checkbox"
      disabled={!address || !isSized}
      bind:checked={() => confirmed === terms, (is) => (confirmed = is ? terms : null)}
    />
    <span>
      <b>
        {t('upload.confirm', { host: addresses.hostOf(address) || t('upload.this-address') })}
      </b><br />
      <span class="meaning">{t('upload.risk')}</span>
    </span>
  </label>
  {#snippet buttons()}
    <button id="start-upload" class="primary" disabled={!isReady} onclick={run}>
      {t('upload.start', { size: isSized ? (megabytes ?? 0) : '…' })}
    </button>
  {/snippet}
</Dialog>

<style>
  .consent {
    padding: 12px 14px;
    border-radius: 10px;
    background: var(--sunken);
  }
</style>
