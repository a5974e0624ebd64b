<!-- One side of a report that is a whole page: its waterfall, and the other pages of its HAR. -->
<script lang="ts">
  import type { Snippet } from 'svelte';
  import type { Load, Side } from '../bindings';
  import { t } from '../i18n.svelte';
  import SideBadge from '../report/SideBadge.svelte';
  import { getViewport } from '../state/viewport.svelte';
  import { duration } from '../units';
  import AloneCharts from './AloneCharts.svelte';
  import Pictures from './Pictures.svelte';
  import Waterfall from './Waterfall.svelte';

  interface Props {
    side: number;
    result: Side;
    load: Load;
    /** Where it is one of two. */
    name?: string;
    span: number;
    pickPage?: (side: number, page: number) => void;
    /** What the user may do with the pictures. */
    pictureChoice?: Snippet;
  }
  let { side, result, load, name, span, pickPage, pictureChoice }: Props = $props();

  const viewport = getViewport();
  const highlight = $derived(viewport.highlight?.side === side ? viewport.highlight.stretch : null);
</script>

<section class="side-{side}" data-waterfall={side}>
  {#if load.pictures?.length}
    <h3>
      {#if name}<SideBadge {side} />{name} ·{/if}
      {t('pictures')}
      {@render pictureChoice?.()}
    </h3>
    <Pictures side={result} />
  {/if}
  <h3>
    {#if name}<SideBadge {side} />{name} ·{/if}
    {t('waterfall')}
    <span class="meaning">{t('waterfall.meaning')}</span>
  </h3>
  {#if pickPage && load.pages.length > 1}
    <label class="no-print">
      {t('heading-pages')}
      <select
        value={result.source.connection}
        onchange={(event) => pickPage(side, Number(event.currentTarget.value))}
      >
        {#each load.pages as page (page.number)}
          <option value={page.number}>{page.number}. {duration(page.total_ms)} · {page.url}</option>
        {/each}
      </select>
    </label>
  {/if}
  <Waterfall {load} {span} {highlight} />
  <!-- One that is from the browser's own log is in the page's charts already. -->
  {#if load.alone?.side.bursts.length && !load.alone.is_from_log}<AloneCharts
      alone={load.alone.side}
      captions={viewport.captions}
    />{/if}
</section>

<style>
  h3 {
    display: flex;
    flex-wrap: wrap;
    align-items: center;
    gap: 2px 9px;
  }
  label {
    display: flex;
    align-items: center;
    gap: 10px;
    margin-bottom: 12px;
    white-space: nowrap;
  }
  select {
    flex: 0 1 auto;
  }
</style>
