<!-- Dragging across a chart zooms too; these do the same by keyboard. -->
<script lang="ts">
  import { t } from '../i18n.svelte';
  import { isPrinting } from '../report/printing.svelte';
  import { getViewport } from '../state/viewport.svelte';
  import { moment } from '../units';

  let { hint }: { hint?: string } = $props();

  const viewport = getViewport();
  const whole = $derived(viewport.zoomed === null);
</script>

<div data-repeats class="no-print" role="group" aria-label={t('zoom')}>
  <span aria-live="polite" class={{ hint: whole }}>
    {whole ? (hint ?? t('zoom-hint')) : `${moment(viewport.range[0])} – ${moment(viewport.range[1])}`}
  </span>
  <button aria-label={t('zoom-in')} title={t('zoom-in')} onclick={() => viewport.scale(0.5)}>+</button>
  <button
    aria-label={t('zoom-out')}
    title={t('zoom-out')}
    aria-disabled={whole}
    onclick={() => viewport.scale(2)}
  >
    −
  </button>
  <button
    aria-label={t('zoom-earlier')}
    title={t('zoom-earlier')}
    aria-disabled={whole}
    onclick={() => viewport.pan(-0.5)}
  >
    ‹
  </button>
  <button
    aria-label={t('zoom-later')}
    title={t('zoom-later')}
    aria-disabled={whole}
    onclick={() => viewport.pan(0.5)}
  >
    ›
  </button>
  <button aria-disabled={whole} onclick={() => (viewport.zoomed = null)}>{t('zoom-reset')}</button>
</div>
{#if !whole && isPrinting()}
  <p class="meaning">{t('zoom')}: {moment(viewport.range[0])} – {moment(viewport.range[1])}</p>
{/if}

<style>
  div {
    display: flex;
    flex-wrap: wrap;
    justify-content: flex-end;
    align-items: center;
    gap: 4px;
    margin-top: 10px;
  }
  span {
    margin-right: 6px;
    color: var(--muted);
    font-size: 12px;
  }
  /* A finger scrolls, and does not zoom. */
  :global(.narrow) .hint {
    display: none;
  }
  button {
    min-width: 28px;
    padding: 2px 8px;
    font-size: 13px;
  }
</style>
