<!-- A dot for each test, on one axis of how long it took. The table has the same for a screen reader. -->
<script lang="ts">
  import type { GroupText } from '../bindings';
  import { t } from '../i18n.svelte';
  import { greatest, ticksTo } from '../path/scales';
  import { duration } from '../units';

  let { text, open }: { text: GroupText; open?: (report: number) => void } = $props();

  /** Tests that took equally long stand above one another. */
  const HEIGHTS = [50, 22, 78];
  const timed = $derived(text.rows.filter(({ lane }) => lane !== null));
  const ticks = $derived(ticksTo(greatest(timed.map(({ ms }) => ms)), 5));
  const at = (ms: number): string => `${(ms / (ticks.at(-1) ?? 1)) * 100}%`;
</script>

{#if timed.length > 0}
  <h3>
    {t('group-chart')}
    <span class="meaning">
      <i class="dot slow"></i>{t('group-chart.slow')}<i class="dot quick"></i>{t('group-chart.quick')}
    </span>
  </h3>
  <div class="chart row" aria-hidden="true">
    {#each text.lanes as label, lane (lane)}
      <span>{label}</span>
      <div class="lane">
        {#each ticks as tick (tick)}<hr style:left={at(tick)} />{/each}
        {#each timed.filter((row) => row.lane === lane) as { report, pace, ms, cells }, index (index)}
          <i
            class={['dot', pace, { opens: open }]}
            role="presentation"
            style:left={at(ms)}
            style:top="{HEIGHTS[index % HEIGHTS.length]}%"
            title="{cells[0]}: {duration(ms)}"
            onclick={() => open?.(report)}
          ></i>
        {/each}
      </div>
    {/each}
    <div class="axis meaning">
      {#each ticks as tick (tick)}<span style:left={at(tick)}>{tick === 0 ? 0 : duration(tick)}</span>{/each}
    </div>
  </div>
{/if}

<style>
  h3 {
    margin-top: 14px;
  }
  h3 .dot {
    margin: 0 5px -1px 12px;
  }
  .chart {
    display: grid;
    grid-template-columns: fit-content(25%) minmax(0, 1fr);
    align-items: center;
    gap: 4px 16px;
    padding-right: 22px;
  }
  :global(.narrow) .chart {
    grid-template-columns: minmax(0, 1fr);
  }
  .lane,
  .axis {
    position: relative;
    grid-column: -2;
    height: 42px;
  }
  .lane {
    border-radius: 4px;
    background: var(--sunken);
  }
  .axis {
    height: 20px;
  }
  hr {
    position: absolute;
    height: 100%;
    margin: 0;
    border: 0;
    border-left: 1px solid var(--border);
  }
  .lane .dot {
    position: absolute;
    transform: translate(-50%, -50%);
  }
  .opens {
    cursor: pointer;
  }
  .axis span {
    position: absolute;
    transform: translateX(-50%);
    white-space: nowrap;
  }
</style>
