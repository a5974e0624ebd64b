<script lang="ts">
  import { t } from '../../i18n.svelte';
  import { getSession } from '../../state/session.svelte';
  import { sideOf } from '../../state/steps';
  import CertificateField from './CertificateField.svelte';
  import Dialog from './Dialog.svelte';

  const { form, shown, testing } = getSession();
  const origin = $derived(form.originOf(shown ? sideOf(shown) : 0));
  const isChosen = $derived(form.loginAt(origin).certificate !== null);

  async function run(): Promise<void> {
    if (isChosen) await testing.submit();
  }
</script>

<Dialog title={t('client-certificate.choose')} onenter={run}>
  <p>{t('client-certificate.text')}</p>
  <CertificateField {origin} />
  <p class="meaning">{t('client-certificate.for', { origin })} {t('client-certificate.meaning')}</p>
  {#snippet buttons()}
    <button id="use-certificate" class="primary" disabled={!isChosen} onclick={run}>
      {t('run-again')}
    </button>
  {/snippet}
</Dialog>
