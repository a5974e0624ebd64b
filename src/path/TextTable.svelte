<script lang="ts">
  import type { Tone } from '../bindings';
  import ToneIcon from '../report/ToneIcon.svelte';

  let { columns, rows }: { columns: string[]; rows: { cells: string[]; tone?: Tone }[] } = $props();
</script>

<table>
  <thead>
    <tr>
      {#each columns as column, index (index)}<th scope="col">{column}</th>{/each}
    </tr>
  </thead>
  <tbody>
    {#each rows as { cells, tone }, index (index)}
      <tr>
        {#each cells as cell, column (column)}
          <td data-column={columns[column]}>
            <span>
              {#if tone && column === 0}<ToneIcon {tone} />{/if}{cell}
            </span>
          </td>
        {/each}
      </tr>
    {/each}
  </tbody>
</table>

<style>
  table {
    width: 100%;
    margin: 8px 0;
    border-collapse: collapse;
    font-size: 13px;
    font-variant-numeric: tabular-nums;
  }
  th,
  td {
    padding: 4px 12px 4px 0;
    border-bottom: 1px solid var(--grid);
    text-align: left;
  }
  th {
    color: var(--muted);
    font-weight: 400;
    white-space: nowrap;
  }
  span {
    display: flex;
    align-items: center;
    gap: 7px;
  }

  /* On a phone each row is a block of its own, in which each figure has its name. */
  :global(.narrow) thead {
    display: none;
  }
  :global(.narrow) tr {
    display: flex;
    flex-wrap: wrap;
    padding: 4px 0;
    border-bottom: 1px solid var(--border);
  }
  :global(.narrow) td {
    padding-block: 2px;
    border: 0;
  }
  :global(.narrow) td::before {
    content: attr(data-column);
    color: var(--muted);
    font-size: 11px;
  }
</style>
