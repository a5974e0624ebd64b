<!-- The waterfall's times, and behind its rows the lines that belong to them. -->
<script lang="ts">
  import { t } from '../i18n.svelte';
  import { moment } from '../units';
  import { percent, ticks, type Range } from './bars';

  interface Props {
    range: Range;
    ready: number | null;
    /** A stretch to tint: the finding that is highlighted, or what is being dragged across. */
    tinted: Range | null;
  }
  let { range, ready, tinted }: Props = $props();

  const ROOM_FOR_A_TIME = 90;
  let width = $state(600);
  const times = $derived(ticks(range, Math.max(2, Math.floor(width / ROOM_FOR_A_TIME))));
  const readyAt = $derived(
    ready !== null && ready >= range[0] && ready <= range[1] ? percent(ready, range) : null,
  );
  const isClear = (at: number) =>
    readyAt === null || (Math.abs(percent(at, range) - readyAt) * width) / 100 > 48;
</script>

<div class="lane" aria-hidden="true">
  <div class="axis" bind:clientWidth={width}>
    {#if tinted}
      <div
        class="tint"
        style:left="{percent(tinted[0], range)}%"
        style:right="{100 - percent(tinted[1], range)}%"
      ></div>
    {/if}
    {#each times as at (at)}
      <div class="line" style:left="{percent(at, range)}%">
        {#if isClear(at)}<span>{moment(at)}</span>{/if}
      </div>
    {/each}
    {#if readyAt !== null}
      <div class="line ready" style:left="{readyAt}%"><span>{t('fact-ready')}</span></div>
    {/if}
  </div>
</div>

<style>
  .lane {
    position: absolute;
    inset: 0;
    pointer-events: none;
  }
  .axis {
    position: relative;
    grid-column: 2;
    align-self: stretch;
  }
  .line,
  .tint {
    position: absolute;
    top: 20px;
    bottom: 0;
  }
  .line {
    border-left: 1px solid var(--grid);
  }
  .tint {
    background: var(--highlight);
  }
  span {
    position: absolute;
    top: -20px;
    transform: translateX(-50%);
    color: var(--muted);
    font-size: 12px;
    white-space: nowrap;
  }
  .ready {
    border-left: 1px dashed var(--text);
  }
  .ready span {
    color: var(--text);
    font-weight: 600;
  }
</style>
