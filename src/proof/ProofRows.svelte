<!-- A few bars on one scale, with the one that matters picked out. -->
<script lang="ts">
  import type { Proof, ProofRow } from '../bindings';

  let { proof }: { proof: Proof } = $props();

  /** The fact stands in the widest of three places: before the row's bars, on them, or after them. */
  function placeOf({ spans }: ProofRow): { left: number; right: number; align: string } {
    const [from, to] = [spans[0]?.[0] ?? 0, spans.at(-1)?.[1] ?? 0];
    if (to - from >= Math.max(from, 1 - to)) return { left: from, right: 1 - to, align: 'center' };
    return from > 1 - to
      ? { left: 0, right: 1 - from, align: 'flex-end' }
      : { left: to, right: 0, align: 'flex-start' };
  }
</script>

<ul style:--rows={proof.rows.length}>
  {#each proof.rows as row, index (index)}
    <li class={{ key: row.is_key, plain: !proof.rows.some((row) => row.is_key) }}>
      <span class="label">{row.label}</span>
      <span class="track">
        {#each row.spans as [from, to], index (index)}
          <i style:left="min({from * 100}%, 100% - 3px)" style:width="{(to - from) * 100}%"></i>
        {/each}
        {#if row.is_key && proof.fact}
          {const { left, right, align } = $derived(placeOf(row))}
          <span
            class="fact"
            style:left="{left * 100}%"
            style:right="{right * 100}%"
            style:justify-content={align}
          >
            <b>{proof.fact}</b>
          </span>
        {/if}
      </span>
      <span class="amount">{row.amount}</span>
    </li>
  {/each}
</ul>

<style>
  ul {
    display: grid;
    grid-template-columns: fit-content(32%) minmax(0, 1fr) auto;
    grid-auto-rows: minmax(clamp(25px, 180px / var(--rows), 38px), auto);
    align-items: center;
    column-gap: 14px;
    margin: 0;
    padding: 0;
    color: var(--muted);
    list-style: none;
  }
  li {
    display: contents;
  }
  .label {
    line-height: 1.2;
  }
  .track {
    position: relative;
    align-self: stretch;
    border-inline: 1px solid var(--grid);
  }
  i,
  .fact {
    position: absolute;
    top: calc(50% - 6px);
    height: 12px;
  }
  i {
    min-width: 3px;
    border-radius: 3px;
    background: var(--phase-other);
  }
  .plain i {
    background: var(--side);
  }
  .key {
    color: var(--text);
    font-weight: 700;
  }
  .key i {
    top: calc(50% - 12px);
    height: 24px;
    background: var(--side-strong);
  }
  .fact {
    display: flex;
    align-items: center;
  }
  b {
    margin: 0 6px;
    padding: 0 8px;
    border-radius: 9px;
    background: var(--surface);
    color: var(--side-strong);
    font-size: 13px;
    line-height: 18px;
    white-space: nowrap;
  }
  .amount {
    font-variant-numeric: tabular-nums;
    text-align: right;
    white-space: nowrap;
  }

  /* On a phone each bar has the whole width, under its name. */
  :global(.narrow) ul {
    display: block;
  }
  :global(.narrow) li {
    display: grid;
    grid-template-columns: minmax(0, 1fr) auto;
    gap: 0 12px;
    font-size: 13px;
  }
  :global(.narrow) .track {
    grid-area: 2 / 1 / 3 / 3;
    height: 16px;
    margin-bottom: 2px;
    border: 0;
  }
  :global(.narrow) .key .track {
    height: 42px;
  }
  :global(.narrow) .key i {
    top: 2px;
    height: 18px;
  }
  /* Under its bar, since there may be no room for it anywhere on or beside it. */
  :global(.narrow) .fact {
    top: 21px;
    right: 0 !important;
    left: 0 !important;
    justify-content: flex-start !important;
    height: auto;
  }
  :global(.narrow) b {
    margin: 0;
    padding: 0;
  }
</style>
