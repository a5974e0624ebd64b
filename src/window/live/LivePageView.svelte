<!-- A page's test under way: what the browser is doing or what the user should do, and the waterfall so far. -->
<script lang="ts">
  import type { LivePage } from '../../bindings';
  import { t } from '../../i18n.svelte';
  import Waterfall from '../../load/Waterfall.svelte';
  import SideHeading from '../../report/SideHeading.svelte';
  import { needsUser } from '../../state/activity';
  import { getSession } from '../../state/session.svelte';
  import { duration } from '../../units';
  import BrowserNotice from './BrowserNotice.svelte';

  let { names, live }: { names: string[]; live: LivePage } = $props();

  const { form, job } = getSession();

  const stage = $derived(live.stage);
  const key = $derived(`browsing-${stage}`);
  const step = $derived({
    kind: form.subject.action?.kind ?? 'clicking',
    name: form.subject.action?.name ?? 'none',
  });
</script>

{#if stage === 'notice'}
  <BrowserNotice />
{:else}
  <section id="browsing" class="side-{live.side}" data-stage={stage}>
    <SideHeading
      side={live.side}
      name={names[live.side] ?? ''}
      total={live.elapsed_ms > 0 ? duration(live.elapsed_ms) : ''}
    />
    {#if needsUser(live)}
      <div role="status">
        <h2>{t(key, step)}</h2>
        <p>{t(`${key}.text`, step)}</p>
      </div>
      <p class="row">
        <!-- A new button for each stage, so that Enter twice does not end the recording that it began. -->
        {#key stage}
          <button id="go-on" class="primary" onclick={() => job.reply('go_on')}>{t(`${key}.button`)}</button>
        {/key}
        <span class="meaning">{t(`${key}.hint`)}</span>
      </p>
    {:else}
      <p class="row">
        <span role="status">{t(key, { host: live.host ?? '' })}</span>
        {#if live.load}
          <span class="meaning">{t('browsing-requests', { count: live.load.requests.length })}</span>
        {/if}
      </p>
    {/if}
    {#if live.load?.requests.length}{#key stage}<Waterfall load={live.load} live />{/key}{/if}
  </section>
{/if}

<style>
  h2 {
    margin: 14px 0 6px;
    font-size: 20px;
  }
  p {
    margin: 0 0 12px;
  }
  .row {
    display: flex;
    align-items: center;
    gap: 12px;
  }
</style>
