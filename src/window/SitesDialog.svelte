<!-- Names the sites that "Is it just me?" tests. There are none until someone does. -->
<script lang="ts">
  import type { NamedSites } from '../bindings';
  import { t } from '../i18n.svelte';
  import type { Session } from '../state/session.svelte';
  import Dialog from './Dialog.svelte';

  let { session, sites }: { session: Session; sites: NamedSites } = $props();

  const MOST_SITES = 6;
  let typed = $derived(sites.by_user.join('\n'));
  const own = $derived(
    typed
      .split('\n')
      .map((line) => line.trim())
      .filter(Boolean),
  );
  const isTooMany = $derived(own.length > MOST_SITES);
</script>

<Dialog title={t('just-me')} {session} onclose={() => (session.naming = null)}>
  <label>
    {t('just-me.sites')}
    <textarea id="sites" rows="4" bind:value={typed} spellcheck="false" autocapitalize="off"></textarea>
    <span class="meaning" role={isTooMany ? 'alert' : undefined}>
      {t(isTooMany ? 'just-me.too-many' : 'just-me.meaning')}
    </span>
  </label>
  {#if sites.by_administrator.length > 0}
    <p>{t('just-me.by-administrator')} {sites.by_administrator.join(', ')}</p>
  {/if}
  <p class="buttons">
    <button
      id="check"
      class="primary"
      disabled={isTooMany || own.length + sites.by_administrator.length === 0}
      onclick={() => session.nameSites(own, true)}
    >
      {t('just-me.check')}
    </button>
    <button disabled={isTooMany} onclick={() => session.nameSites(own, false)}>{t('just-me.save')}</button>
  </p>
</Dialog>

<style>
  label {
    display: grid;
    gap: 4px;
  }
  .buttons {
    margin-bottom: 0;
  }
</style>
