<script lang="ts">
  import { letter } from '../units';

  let { side }: { side: number } = $props();
</script>

<span class="side-{side}">{letter(side)}</span>

<style>
  span {
    display: inline-grid;
    place-items: center;
    flex: none;
    width: 24px;
    height: 24px;
    border-radius: 7px;
    background: var(--side-strong);
    color: var(--on-accent);
    font-size: 13px;
    font-weight: 700;
  }
</style>
