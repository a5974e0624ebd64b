<!-- What an expert would draw by hand, and the context that an administrator asks for. -->
<script lang="ts">
  import type { Side, SideText } from '../bindings';
  import ChartRow from '../charts/ChartRow.svelte';
  import type { Picture } from '../charts/picture';
  import ZoomBar from '../charts/ZoomBar.svelte';
  import { t } from '../i18n.svelte';
  import BurstTable from './BurstTable.svelte';
  import Facts from './Facts.svelte';
  import Histogram from './Histogram.svelte';
  import SideHeading from './SideHeading.svelte';

  let { sides, texts, pictures }: { sides: Side[]; texts: SideText[]; pictures: Picture[] } = $props();

  const hasDownload = $derived(sides.some((side) => !side.load));
</script>

<div class="columns">
  {#each texts as text, side (side)}<SideHeading {side} name={text.name} total={text.total} />{/each}
</div>
{#if hasDownload}
  <ZoomBar />
  {#each ['ladder', 'sequence', 'io', 'rtt'] as const as name (name)}<ChartRow {name} {pictures} />{/each}
  {#if sides.some((side) => side.series.thinned)}<p class="meaning">{t('thinned')}</p>{/if}

  <section class="row">
    <h3>{t('burst-table')} <span class="meaning">{t('burst-table.meaning')}</span></h3>
    <div class="columns">
      {#each sides as { bursts, evidence }, side (side)}
        <div>
          <BurstTable
            {bursts}
            {side}
            limits={texts[side]?.limits ?? []}
            countsReads={evidence === 'socket'}
          />
        </div>
      {/each}
    </div>
  </section>
{/if}

{#if texts.some((text) => text.host_delay.length > 0)}
  <section class="row">
    <h3>{t('host-delay')} <span class="meaning">{t('host-delay.meaning')}</span></h3>
    <div class="columns">
      {#each texts as text, side (side)}
        <div class="side-{side}">
          {#each text.host_delay as histogram (histogram.title)}<Histogram {histogram} />{/each}
        </div>
      {/each}
    </div>
  </section>
{/if}

{#if texts.some((text) => text.commands.length > 0)}
  <section class="row">
    <h3>{t('heading-commands')}</h3>
    <div class="columns">
      {#each texts as text, side (side)}
        <div>
          {#each text.commands as command (command.label)}
            <h4>{command.label} <span class="meaning">{command.meaning}</span></h4>
            <code>{command.value}</code>
          {/each}
        </div>
      {/each}
    </div>
  </section>
{/if}

<section>
  <h3>{t('context')}</h3>
  <div class="columns">
    {#each texts as text, side (side)}
      <div>
        {#each text.details as group (group.title)}
          <h4>{group.title}</h4>
          <Facts facts={group.facts} />
        {/each}
        <h4>{t('phases')}</h4>
        <Facts facts={text.phases.map(({ label, amount, meaning }) => ({ label, value: amount, meaning }))} />
      </div>
    {/each}
  </div>
</section>

<section class="row">
  <h3>{t('method')}</h3>
  <p>{hasDownload ? t('method.text') : t('page-method')}</p>
</section>
