<!-- Pieces of time on the waterfall's axis. The rows that hold it say the same in words. -->
<script lang="ts">
  import { t } from '../i18n.svelte';
  import { duration } from '../units';
  import { percent, visible, type Piece, type Range } from './bars';

  interface Props {
    pieces: Piece[];
    range: Range;
    quiet?: boolean;
    /** Whether a long piece says what it is. */
    labelled?: boolean;
  }
  let { pieces, range, quiet = false, labelled = false }: Props = $props();

  /** Room for the longest label in the narrowest window, in percent of the axis. */
  const ROOM_FOR_WORDS = 30;
  const shown = $derived(
    visible(pieces, range).map(({ kind, from, to }) => {
      const left = percent(from, range);
      return { kind, ms: to - from, left, width: percent(to, range) - left };
    }),
  );
</script>

<span class={['track', { quiet }]} aria-hidden="true">
  {#each shown as { kind, ms, left, width }, index (index)}
    <i class="step-{kind}" style:left="{left}%" style:width="{width}%">
      {#if labelled && width >= ROOM_FOR_WORDS}<b>{t(`step-${kind}`)} · {duration(ms)}</b>{/if}
    </i>
  {:else}
    {#if pieces[0]}<span class={pieces[0].from > range[1] ? 'after' : 'before'}></span>{/if}
  {/each}
</span>

<style>
  .track {
    position: relative;
    align-self: stretch;
  }
  i {
    position: absolute;
    top: 4px;
    bottom: 4px;
    display: flex;
    align-items: center;
    justify-content: center;
    min-width: 2px;
  }
  .quiet i {
    top: 8px;
    bottom: 8px;
    opacity: 0.45;
  }
  b {
    padding: 0 7px;
    border-radius: 4px;
    background: var(--surface);
    color: var(--text);
    font-size: 12px;
    font-style: normal;
    line-height: 18px;
    white-space: nowrap;
  }
  .before,
  .after {
    position: absolute;
    top: 7px;
    border: 5px solid transparent;
  }
  .before {
    left: -5px;
    border-right-color: var(--field);
  }
  .after {
    right: -5px;
    border-left-color: var(--field);
  }
</style>
