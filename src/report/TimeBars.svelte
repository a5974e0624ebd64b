<script lang="ts">
  import type { Side, TimeBar } from '../bindings';

  let { bars, sides }: { bars: TimeBar[]; sides: Side[] } = $props();

  const longest = $derived(Math.max(1e-3, ...bars.map((bar) => bar.ms ?? 0)));
</script>

<dl>
  {#each bars as { side, label, when, ms, amount, is_reference }, index (index)}
    <dt title={label}>
      {label}{#if when}<small>{when}</small>{/if}
    </dt>
    <dd class="side-{side}" data-verdict={is_reference ? undefined : sides[side]?.verdict.cause}>
      {#if ms !== null}<i class={{ reference: is_reference }} style:--share={ms / longest}></i>{/if}
      <span class={{ none: ms === null }}>{amount}</span>
    </dd>
  {/each}
</dl>

<style>
  dl {
    display: grid;
    grid-template-columns: fit-content(36%) minmax(0, 1fr);
    align-items: center;
    gap: 8px 16px;
    margin: 0;
    font-size: 15px;
  }
  dt {
    line-height: 1.2;
  }
  small {
    display: block;
    color: var(--muted);
    font-size: 12px;
  }
  dd {
    display: flex;
    align-items: center;
    gap: 10px;
    margin: 0;
  }
  /* Every bar leaves the same room for its time, so that their lengths compare. */
  i {
    flex: none;
    width: calc((100% - 6.5em) * var(--share));
    min-width: 3px;
    height: 22px;
    border-radius: 4px;
    background: var(--side);
  }
  .reference {
    border: 2px dashed var(--side);
    background: none;
  }
  span {
    font-weight: 700;
    font-variant-numeric: tabular-nums;
    line-height: 1.2;
    overflow-wrap: normal;
  }
  .none {
    padding: 2px 10px;
    border: 1px dashed var(--field);
    border-radius: 4px;
    color: var(--muted);
    font-weight: 400;
  }
</style>
