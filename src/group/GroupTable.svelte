<script lang="ts">
  import type { GroupRow, GroupText } from '../bindings';
  import { language, t } from '../i18n.svelte';

  let { text, open }: { text: GroupText; open?: (report: number) => void } = $props();

  const TOOK = 4;
  /** Null leaves the answer's own order: the slowest first. */
  let sorted: { column: number; sign: number } | null = $state.raw(null);

  const rows = $derived.by(() => {
    if (!sorted) return text.rows;
    const { column, sign } = sorted;
    const { compare } = new Intl.Collator(language(), { numeric: true });
    const order = (a: GroupRow, b: GroupRow): number =>
      column === TOOK ? a.ms - b.ms : compare(a.cells[column] ?? '', b.cells[column] ?? '');
    return [...text.rows].sort((a, b) => sign * order(a, b));
  });
  const directionOf = (column: number) =>
    sorted?.column === column ? (sorted.sign > 0 ? 'ascending' : 'descending') : undefined;
</script>

<table aria-label={t('who-else')}>
  <thead>
    <tr>
      {#each text.columns as label, column (column)}
        <th scope="col" aria-sort={directionOf(column)}>
          <button
            class="quiet sorts"
            data-sort={directionOf(column)}
            onclick={() => (sorted = { column, sign: directionOf(column) === 'ascending' ? -1 : 1 })}
          >
            {label}
          </button>
        </th>
      {/each}
    </tr>
  </thead>
  <tbody>
    {#each rows as row (row)}
      {const [who, ...rest] = $derived(row.cells)}
      <tr class={{ opens: open }} onclick={() => open?.(row.report)}>
        <th scope="row">
          <i class="dot {row.pace}" role="img" aria-label={t(`group-chart.${row.pace}`)}></i>
          {#if open}<button class="quiet">{who}</button>{:else}{who}{/if}
        </th>
        {#each rest as cell, column (column)}<td>{cell}</td>{/each}
      </tr>
    {/each}
  </tbody>
</table>

<style>
  table {
    width: 100%;
    margin-top: 6px;
    border-collapse: collapse;
    font-size: 13px;
    font-variant-numeric: tabular-nums;
    overflow-wrap: break-word;
  }
  tr {
    border-bottom: 1px solid var(--grid);
  }
  th,
  td {
    padding: 3px 12px 3px 0;
    font-weight: 400;
    text-align: left;
  }
  table button.quiet {
    padding: 2px 0;
    text-align: left;
  }
  .dot {
    margin: 0 3px -1px 0;
  }
  td:nth-child(4),
  td:nth-child(5) {
    white-space: nowrap;
  }
  td:nth-child(5) {
    font-weight: 600;
  }
  .opens {
    cursor: pointer;
  }
  .opens:hover {
    background: var(--sunken);
  }

  /* On a phone each test has three lines: who and how long, the cause, and the rest. */
  :global(.narrow) tr {
    display: flex;
    flex-wrap: wrap;
    padding: 5px 0;
    overflow-wrap: anywhere;
  }
  :global(.narrow) :is(th, td) {
    padding: 0 10px 0 0;
  }
  :global(.narrow) td {
    order: 3;
    color: var(--muted);
  }
  :global(.narrow) td:empty {
    display: none;
  }
  :global(.narrow) tbody th {
    flex: 1;
    font-weight: 600;
  }
  :global(.narrow) td:nth-child(n + 5) {
    order: 1;
    color: var(--text);
  }
  :global(.narrow) td:last-child {
    width: 100%;
  }
</style>
