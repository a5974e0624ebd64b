<!-- What an expert would draw by hand, and the context that an administrator asks for. -->
<script lang="ts">
  import type { Side, SideText } from '../bindings';
  import ChartRow from '../charts/ChartRow.svelte';
  import { pictureOf } from '../charts/picture';
  import ZoomBar from '../charts/ZoomBar.svelte';
  import { t } from '../i18n.svelte';
  import BurstTable from './BurstTable.svelte';
  import Commands from './Commands.svelte';
  import Facts from './Facts.svelte';
  import Histogram from './Histogram.svelte';
  import SideColumns from './SideColumns.svelte';
  import Summaries from './Summaries.svelte';

  let { sides, texts, longest }: { sides: Side[]; texts: SideText[]; longest: number } = $props();

  const CHARTS = ['speed', 'bursts', 'ladder', 'sequence', 'io', 'rtt'] as const;
  const pictures = $derived(sides.map(pictureOf));
  const hasBursts = $derived(sides.some((side) => side.bursts.length > 0));
</script>

<div id="evidence">
  <Summaries {sides} {texts} {longest} />
  {#if hasBursts}
    <!-- A page has its two charts under its waterfall, and a browser's log cannot fill the others. -->
    {#if !sides.every((side) => side.load)}
      <ZoomBar />
      {#each CHARTS as name (name)}<ChartRow {name} {pictures} />{/each}
    {/if}
    {#if sides.some((side) => side.series.thinned)}<p class="meaning">{t('thinned')}</p>{/if}

    <h3>{t('burst-table')} <span class="meaning">{t('burst-table.meaning')}</span></h3>
    <SideColumns {texts}>
      {#snippet children({ limits }, side)}
        <BurstTable
          bursts={sides[side]?.bursts ?? []}
          {side}
          {limits}
          countsReads={sides[side]?.evidence !== 'packets'}
        />
      {/snippet}
    </SideColumns>
  {/if}

  {#if texts.some((text) => text.host_delay.length > 0)}
    <section class="row">
      <h3>{t('host-delay')} <span class="meaning">{t('host-delay.meaning')}</span></h3>
      <SideColumns {texts}>
        {#snippet children(text)}
          {#each text.host_delay as histogram (histogram.title)}<Histogram {histogram} />{/each}
        {/snippet}
      </SideColumns>
    </section>
  {/if}

  {#if texts.some((text) => text.commands.length > 0)}
    <section class="row">
      <h3>{t('heading-commands')}</h3>
      <SideColumns {texts}>
        {#snippet children({ commands })}<Commands {commands} />{/snippet}
      </SideColumns>
    </section>
  {/if}

  <h3>{t('context')}</h3>
  <SideColumns {texts}>
    {#snippet children(text)}
      {#each text.details as group (group.title)}
        <h4>{group.title}</h4>
        <Facts facts={group.facts} />
      {/each}
      {#if text.phases.length > 0}
        <h4>{t('phases')}</h4>
        <Facts facts={text.phases.map(({ label, amount, meaning }) => ({ label, value: amount, meaning }))} />
      {/if}
    {/snippet}
  </SideColumns>

  <section class="row">
    <h3>{t('method')}</h3>
    <p>{sides.every((side) => side.load) ? t('page-method') : t('method.text')}</p>
  </section>
</div>
