<!-- The same thing for each side, side by side or, on a phone, one under the other. -->
<script lang="ts">
  import type { Snippet } from 'svelte';
  import type { SideText } from '../bindings';
  import SideBadge from './SideBadge.svelte';

  let { texts, children }: { texts: SideText[]; children: Snippet<[SideText, number]> } = $props();
</script>

<div class="columns">
  {#each texts as text, side (side)}
    <div class="side-{side}">
      {#if texts.length > 1}<p><SideBadge {side} />{text.name}</p>{/if}
      {@render children(text, side)}
    </div>
  {/each}
</div>

<style>
  p {
    display: flex;
    align-items: center;
    gap: 8px;
    margin: 4px 0 8px;
    font-weight: 600;
    break-after: avoid;
  }
</style>
