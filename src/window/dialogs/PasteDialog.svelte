<!-- Takes a request copied from the browser, with the sign-in that it holds. -->
<script lang="ts">
  import { t } from '../../i18n.svelte';
  import { getSession } from '../../state/session.svelte';
  import { sideOf } from '../../state/steps';
  import AddressField from '../controls/AddressField.svelte';
  import Dialog from './Dialog.svelte';

  const session = getSession();
  const { form, recall, shown, testing } = session;
  const hasLost = shown !== null && recall.hasLostSecrets(shown);
  const side = shown?.report.sides[sideOf(shown)]?.instead ? sideOf(shown) : 0;
  const isUpload = Boolean(shown?.report.sides[0]?.upload);
  let text = $state('');

  async function run(): Promise<void> {
    if (!text.trim()) return;
    form.keepTicket();
    form.setAddress(side, text.trim());
    if (isUpload) session.open('upload');
    else await testing.test(null);
  }
</script>

<Dialog title={t(hasLost ? 'paste.lost' : 'paste')} onenter={run}>
  <p>{t(hasLost ? 'paste.lost-text' : 'paste.text')}</p>
  <ol>
    <li>{t('paste.step-1')}</li>
    <li>{t('paste.step-2')}</li>
    <li>{t('paste.step-3')}</li>
  </ol>
  <label class="field">
    {t('paste.field')}
    <AddressField
      id="pasted"
      placeholder="curl 'https://…"
      address={text}
      onedit={(pasted) => (text = pasted)}
    />
    <span class="meaning">{t('paste.meaning')}</span>
  </label>
  {#snippet buttons()}
    <button id="test-pasted" class="primary" disabled={!text.trim()} onclick={run}>{t('test')}</button>
    {#if hasLost && !isUpload}<button id="test-without" onclick={() => testing.test()}>
        {t('paste.without')}
      </button>{/if}
  {/snippet}
</Dialog>

<style>
  ol {
    padding-left: 22px;
  }
</style>
