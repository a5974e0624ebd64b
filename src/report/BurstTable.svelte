<script lang="ts">
  import type { Burst, Cause } from '../bindings';
  import { t } from '../i18n.svelte';
  import { getViewport } from '../state/viewport.svelte';
  import { letter } from '../units';
  import { isPrinting } from './printing.svelte';

  let {
    bursts,
    limits,
    side,
    countsReads,
  }: { bursts: Burst[]; limits: [Cause, string][]; side: number; countsReads: boolean } = $props();

  const MOST_ROWS = 30;
  /** About five sheets. */
  const MOST_PRINTED = 300;
  const viewport = getViewport();
  let showsAll = $state(false);
  const numbered = $derived.by(() => {
    let round = 1;
    return bursts.map((burst) => ({ ...burst, round: (round += burst.rounds) - burst.rounds }));
  });
  const inView = $derived(
    numbered.filter((burst) => burst.end_ms >= viewport.range[0] && burst.start_ms <= viewport.range[1]),
  );
  // Paper cannot be zoomed, so it gets the rows out of view too, as far as there is room.
  const wanted = $derived(isPrinting() ? [...new Set([...inView, ...numbered])] : inView);
  const rows = $derived(
    wanted
      .slice(0, isPrinting() ? MOST_PRINTED : showsAll ? undefined : MOST_ROWS)
      .sort((a, b) => a.round - b.round),
  );
  const exact = (bytes: number | null): string => bytes?.toLocaleString('en') ?? '–';
</script>

<table aria-label="{letter(side)}: {t('burst-table')}">
  <thead>
    <tr>
      {#each ['round', 'time', countsReads ? 'reads' : 'packets', 'bytes', 'offered', 'limit'] as column (column)}<th
          scope="col"
        >
          {t(`column-${column}`)}
        </th>{/each}
    </tr>
  </thead>
  <tbody>
    {#each rows as burst (burst.round)}
      <tr>
        <td>{burst.round}{burst.rounds > 1 ? `–${burst.round + burst.rounds - 1}` : ''}</td>
        <td>{burst.start_ms.toFixed(1)}</td>
        <td>{burst.packets}</td>
        <td>{exact(burst.bytes)}</td>
        <td>{exact(burst.offered_bytes)}</td>
        <td>{limits.find(([cause]) => cause === burst.limit)?.[1] ?? '–'}</td>
      </tr>
    {/each}
  </tbody>
</table>
{#if wanted.length > rows.length}
  {const count = $derived(wanted.length - rows.length)}
  {#if isPrinting()}
    <p class="meaning">{t('more-rows.unprinted', { count })}</p>
  {:else}
    <button class="quiet" onclick={() => (showsAll = true)}>{t('more-rows', { count })}</button>
  {/if}
{/if}

<style>
  table {
    width: 100%;
    border-collapse: collapse;
    font-size: 12px;
    font-variant-numeric: tabular-nums;
  }
  th,
  td {
    padding: 2px 5px;
    border-bottom: 1px solid var(--grid);
    text-align: right;
    overflow-wrap: normal;
  }
  th {
    color: var(--muted);
    font-weight: 600;
  }
  th:last-child,
  td:last-child {
    padding-left: 12px;
    text-align: left;
    overflow-wrap: anywhere;
  }
  :global(.narrow) table {
    font-size: 11px;
  }
  :global(.narrow) :is(th, td) {
    padding-inline: 3px;
  }
</style>
