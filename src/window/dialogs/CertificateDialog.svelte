<script lang="ts">
  import { t } from '../../i18n.svelte';
  import { getSession } from '../../state/session.svelte';
  import CertificateField from './CertificateField.svelte';
  import Dialog from './Dialog.svelte';

  const { form, testing } = getSession();

  async function run(): Promise<void> {
    if (form.subject.certificate) await testing.submit();
  }
</script>

<Dialog title={t('client-certificate.choose')} onenter={run}>
  <p>{t('client-certificate.text')}</p>
  <CertificateField />
  <p class="meaning">{t('client-certificate.meaning')}</p>
  {#snippet buttons()}
    <button id="use-certificate" class="primary" disabled={!form.subject.certificate} onclick={run}>
      {t('run-again')}
    </button>
  {/snippet}
</Dialog>
