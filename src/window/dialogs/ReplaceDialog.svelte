<!-- The user's yes to writing over one file, for one upload. -->
<script lang="ts">
  import { t } from '../../i18n.svelte';
  import { getSession, type RefusedUpload } from '../../state/session.svelte';
  import { pathOf } from '../urls';
  import Dialog from './Dialog.svelte';

  const session = getSession();
  const { addresses, testing } = session;
  const { address, upload, isCertain } = session.refusedUpload as RefusedUpload;
  const named = { host: addresses.hostOf(address), file: pathOf(addresses.nameOf(address)) };
</script>

<Dialog title={t(isCertain ? 'replace' : 'replace.maybe')}>
  <p>{t(isCertain ? 'replace.text' : 'replace.maybe-text', named)}</p>
  <p>{t('replace.risk')}</p>
  {#snippet buttons()}
    <!-- First, so that Enter says no. -->
    <button id="replace-no" class="primary" onclick={() => session.close()}>{t('replace.no')}</button>
    <button id="replace-other" onclick={() => session.open('upload')}>{t('replace.other')}</button>
    <button id="replace-yes" class="wrong" onclick={() => testing.upload(address, upload, true)}>
      {t('replace.yes', named)}
    </button>
  {/snippet}
</Dialog>
