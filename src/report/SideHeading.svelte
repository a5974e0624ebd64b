<script lang="ts">
  import SideBadge from './SideBadge.svelte';

  let { side, name, total }: { side: number; name: string; total: string } = $props();
</script>

<h3><SideBadge {side} /><span class="name" title={name}>{name}</span><span class="total">{total}</span></h3>

<style>
  h3 {
    display: flex;
    align-items: center;
    gap: 9px;
    min-height: 33px;
    margin: 0 0 6px;
    font-size: 16px;
  }
  .name {
    line-height: 1.2;
  }
  .total {
    margin-left: auto;
    font-size: 22px;
    font-variant-numeric: tabular-nums;
    white-space: nowrap;
  }
</style>
