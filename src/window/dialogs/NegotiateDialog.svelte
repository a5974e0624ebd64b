<!-- The user's yes to Kerberos or NTLM, for one host. -->
<script lang="ts">
  import { t } from '../../i18n.svelte';
  import { getSession } from '../../state/session.svelte';
  import { sideOf } from '../../state/steps';
  import { hostOf } from '../urls';
  import Dialog from './Dialog.svelte';

  const session = getSession();
  const { form, shown, testing } = session;
  const side = shown?.report.sides[sideOf(shown)];
  const host = side?.instead?.host ?? hostOf(side?.source.name ?? '').replace(/:\d+$/, '');

  function allow(): void {
    if (!form.negotiateHosts.includes(host)) form.negotiateHosts.push(host);
    void testing.submit();
  }
</script>

<Dialog title={t('negotiate.title', { host })}>
  <p>{t('negotiate.text', { host })}</p>
  <p class="meaning">{t('negotiate.meaning')}</p>
  {#snippet buttons()}
    <button id="refuse" class="second" onclick={() => session.close()}>{t('cancel')}</button>
    <button id="allow" class="primary" onclick={allow}>{t('negotiate.allow')}</button>
  {/snippet}
</Dialog>

<style>
  /* First for the keyboard, so that a stray Enter gives nothing away. */
  .second {
    order: 1;
  }
</style>
