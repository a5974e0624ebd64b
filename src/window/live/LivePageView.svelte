<!-- A page's test under way: what the browser is doing or what the user should do, and each side's load so far. -->
<script lang="ts">
  import type { LivePage } from '../../bindings';
  import { refitted } from '../../charts/live';
  import LiveRow from '../../charts/LiveRow.svelte';
  import { t } from '../../i18n.svelte';
  import Waterfall from '../../load/Waterfall.svelte';
  import SideHeading from '../../report/SideHeading.svelte';
  import { needsUser, stageInWords } from '../../state/activity';
  import { getSession } from '../../state/session.svelte';
  import { duration } from '../../units';
  import BrowserNotice from './BrowserNotice.svelte';

  interface Props {
    names: string[];
    live: LivePage;
    judged?: (LivePage | undefined)[];
  }
  let { names, live, judged = [] }: Props = $props();

  const session = getSession();
  const { form, job } = session;

  const stage = $derived(live.stage);
  const key = $derived(`browsing-${stage}`);
  const { action } = $derived(form.subject);
  const step = $derived({ kind: action?.kind ?? 'clicking', name: action?.name ?? 'none' });
  const sides = $derived(names.map((_, side) => side));
  const traffic = $derived(sides.map((side) => judged[side]?.traffic));
  const longest = $derived(Math.max(0, ...traffic.map((side) => side?.phases.total_ms ?? 0)));
  let reached = 2000;
  const until = $derived((reached = Math.max(reached, refitted(reached, longest))));

  function statusOf(side: number): string {
    if (side !== live.side) return t(side < live.side ? 'stage-done' : 'stage-queued');
    return needsUser(live) ? '' : stageInWords(live);
  }
</script>

{#if stage === 'notice'}
  <BrowserNotice />
{:else}
  <section id="browsing" data-stage={stage}>
    <div class="columns">
      {#each sides as side (side)}
        {const page = $derived(judged[side])}
        <div class="side-{side}">
          <SideHeading {side} name={names[side] ?? ''} total={page ? duration(page.elapsed_ms) : ''} />
          <p class="row">
            <span role="status">{statusOf(side)}</span>
            {#if page?.load && !needsUser(live)}
              <span class="meaning">{t('browsing-requests', { count: page.load.requests.length })}</span>
            {/if}
          </p>
        </div>
      {/each}
    </div>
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
      {#if stage !== 'recording'}
        <button id="kept-out" class="quiet" onclick={() => session.testing.giveUpForOwnBrowser()}>
          {t('own-browser.kept-out')}
        </button>
      {/if}
    {/if}
    {#if traffic.some(Boolean)}
      <div class={['charts', { columns: sides.length === 1 }]}>
        <LiveRow name="speed" sides={traffic} {until} meaning={t('page-charts.speed')} />
        <LiveRow name="bursts" sides={traffic} {until} meaning={t('page-charts.bursts')} />
      </div>
    {/if}
    <div class="columns">
      {#each sides as side (side)}
        {const load = $derived(judged[side]?.load)}
        <div class={[`side-${side}`, { narrow: sides.length > 1 }]}>
          {#if load?.requests.length}<Waterfall {load} live />{/if}
        </div>
      {/each}
    </div>
  </section>
{/if}

<style>
  h2 {
    margin: 0 0 6px;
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
  /* Lower than a download's, so that the waterfall is in sight. */
  .charts :global(.frame) {
    height: 96px;
  }
  .charts :global(h3) {
    margin-top: 0;
  }
  .charts + .columns :global(:is(.legend, .tools)) {
    display: none;
  }
  #go-on {
    flex: none;
  }
</style>
