<!-- Names the sites that "Is it just me?" tests. There are none until someone does. -->
<script lang="ts">
  import { onMount } from 'svelte';
  import type { NamedSites } from '../../bindings';
  import { t } from '../../i18n.svelte';
  import { getSession } from '../../state/session.svelte';
  import Dialog from './Dialog.svelte';

  const session = getSession();
  const { backend, messages, testing } = session;

  const MOST_SITES = 6;
  let sites: NamedSites = $state.raw({ by_user: [], by_administrator: [] });
  let typed = $state('');
  const own = $derived(
    typed
      .split('\n')
      .map((line) => line.trim())
      .filter(Boolean),
  );
  const isTooMany = $derived(own.length > MOST_SITES);

  onMount(async () => {
    sites = (await messages.attempt(() => backend.namedSites())) ?? sites;
    typed ||= sites.by_user.join('\n');
  });

  async function keep(thenCheck: boolean): Promise<void> {
    if (!(await messages.attempt(() => backend.nameSites(own)))) return;
    session.close();
    if (thenCheck) await testing.checkConnection();
  }
</script>

<Dialog title={t('just-me')}>
  <label class="field">
    {t('just-me.sites')}
    <textarea id="sites" rows="4" bind:value={typed} spellcheck="false" autocapitalize="off"></textarea>
    <span class={isTooMany ? 'wrong' : 'meaning'} role={isTooMany ? 'alert' : undefined}>
      {t(isTooMany ? 'just-me.too-many' : 'just-me.meaning')}
    </span>
  </label>
  {#if sites.by_administrator.length > 0}
    <p>{t('just-me.by-administrator')} {sites.by_administrator.join(', ')}</p>
  {/if}
  {#snippet buttons()}
    <button
      id="check"
      class="primary"
      disabled={isTooMany || own.length + sites.by_administrator.length === 0}
      onclick={() => keep(true)}
    >
      {t('just-me.check')}
    </button>
    <button disabled={isTooMany} onclick={() => keep(false)}>{t('just-me.save')}</button>
  {/snippet}
</Dialog>
