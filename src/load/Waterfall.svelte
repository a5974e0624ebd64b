<!-- A page's hosts and requests on one time axis, with the chain that was waited for picked out. -->
<script lang="ts">
  import type { Load, StepKind, Stretch } from '../bindings';
  import ZoomBar from '../charts/ZoomBar.svelte';
  import { t } from '../i18n.svelte';
  import { isPrinting } from '../report/printing.svelte';
  import { setViewport, Viewport } from '../state/viewport.svelte';
  import Axis from './Axis.svelte';
  import type { Range } from './bars';
  import HostRows from './HostRows.svelte';
  import RequestDetails from './RequestDetails.svelte';
  import RequestList from './RequestList.svelte';
  import { filtered, forPaper, ORDERS, rowsOf, sorted } from './rows';
  import { describe } from './words';

  interface Props {
    load: Load;
    /** The load is under way, and is replaced as it grows. */
    live?: boolean;
    /** The time to show at first, where that is more than the page took: two pages share one scale. */
    span?: number;
    highlight?: Stretch | null;
  }
  let { load, live = false, span = 0, highlight = null }: Props = $props();

  const LEGEND: StepKind[] = ['queue', 'dns', 'connect', 'tls', 'wait', 'receive', 'failing', 'browser'];
  /** About two sheets. */
  const MOST_PRINTED = 120;
  /** Room to the right of the last bar. */
  const MARGIN = 1.04;
  /** A shorter drag is a click by an unsteady hand. */
  const LEAST_DRAG_PX = 6;

  const rows = $derived(rowsOf(load));
  const recorded = $derived(rows.reduce((last, { request }) => Math.max(last, request.end_ms), 0));
  const awaited = $derived(Math.max(load.marks.ready_ms ?? recorded, span));
  // A live axis grows in steps, so that the bars stand still in between.
  const whole = $derived(
    live
      ? 1000 * 1.5 ** Math.ceil(Math.log(Math.max(recorded / 1000, 1)) / Math.log(1.5))
      : Math.max(recorded, awaited) * MARGIN,
  );
  const viewport = new Viewport(() => whole);
  setViewport(viewport);
  // What comes long after the page was ready would squeeze the load itself into a corner.
  $effect.pre(() => {
    if (!live && recorded > awaited * 1.25 && awaited > 0) viewport.zoomTo(0, awaited * 1.1);
  });

  const filter = $state({ text: '', host: null as string | null, onlyChain: false });
  let chosen: number | null = $state(null);
  const isPrinted = $derived(isPrinting());
  let gutter = $state(0);
  let dragged: Range | null = $state.raw(null);
  let order: keyof typeof ORDERS = $state('start');
  const matching = $derived(sorted(filtered(rows, filter, describe), order));
  const listed = $derived(isPrinted ? forPaper(matching, MOST_PRINTED) : matching);
  const request = $derived(chosen === null ? undefined : load.requests[chosen]);
  const tinted = $derived(dragged ?? (highlight && ([highlight.start_ms, highlight.end_ms] as const)));

  function drag(down: PointerEvent): void {
    const box = (down.target as Element).closest('.track')?.getBoundingClientRect();
    if (!box || down.button !== 0 || down.pointerType === 'touch') return;
    const [from, to] = viewport.range;
    const timeAt = (x: number) =>
      from + ((to - from) * Math.min(Math.max(x - box.left, 0), box.width)) / box.width;
    const listening = new AbortController();
    const { signal } = listening;
    const move = ({ clientX }: PointerEvent) => {
      const ends = [timeAt(down.clientX), timeAt(clientX)];
      dragged =
        Math.abs(clientX - down.clientX) < LEAST_DRAG_PX ? null : [Math.min(...ends), Math.max(...ends)];
    };
    const end = ({ type }: PointerEvent) => {
      listening.abort();
      if (dragged && type === 'pointerup') viewport.zoomTo(...dragged);
      // The click that follows belongs to the drag.
      setTimeout(() => (dragged = null));
    };
    addEventListener('pointermove', move, { signal });
    addEventListener('pointerup', end, { signal });
    addEventListener('pointercancel', end, { signal });
  }

  function onkeydown(event: KeyboardEvent): void {
    const actions: Record<string, () => void> = {
      '+': () => viewport.scale(0.5),
      '=': () => viewport.scale(0.5),
      '-': () => viewport.scale(2),
      ArrowLeft: () => viewport.pan(-0.25),
      ArrowRight: () => viewport.pan(0.25),
      Escape: () => (chosen = null),
    };
    const action = event.ctrlKey || event.metaKey || event.altKey ? undefined : actions[event.key];
    if (action) event.preventDefault();
    action?.();
  }
</script>

{#snippet axis()}
  <Axis range={viewport.range} ready={live ? null : load.marks.ready_ms} {tinted} />
{/snippet}

<div
  class="waterfall"
  role="presentation"
  style:--gutter="{gutter}px"
  onpointerdown={drag}
  onclickcapture={(event) => dragged && event.stopPropagation()}
>
  <!-- While the load is under way, the hosts' order changes with every picture. -->
  {#if !live && load.hosts.length > 0}
    <div class="chart hosts">
      {@render axis()}
      <span class="corner">{t('waterfall-waited')}</span>
      <HostRows {load} range={viewport.range} bind:chosen={filter.host} />
    </div>
  {/if}
  <ul class="legend">
    {#each LEGEND as kind (kind)}<li><i class="step-{kind}"></i>{t(`step-${kind}`)}</li>{/each}
  </ul>

  <div class="tools no-print">
    <input
      type="search"
      bind:value={filter.text}
      aria-label={t('waterfall-filter')}
      placeholder={t('waterfall-filter')}
    />
    <label class="check">
      <input type="checkbox" bind:checked={filter.onlyChain} />{t('waterfall-only-chain')}
    </label>
    <select bind:value={order} aria-label={t('request-order')}>
      {#each Object.keys(ORDERS) as name (name)}<option value={name}>
          {t(`request-order.${name}`)}
        </option>{/each}
    </select>
    {#if filter.host !== null}
      <button class="quiet" aria-pressed="true" onclick={() => (filter.host = null)}>{filter.host} ✕</button>
    {/if}
    <span class="meaning" role={live ? undefined : 'status'}>
      {t('waterfall-shown', { shown: matching.length, all: rows.length })}
    </span>
    <ZoomBar hint={t('waterfall-drag')} />
  </div>

  {#if listed.length > 0}
    <div class="chart">
      <div class="behind">{@render axis()}</div>
      <span class="corner">{t('waterfall-took')}</span>
      <RequestList
        rows={listed}
        range={viewport.range}
        bind:chosen
        bind:gutter
        follows={live}
        {isPrinted}
        {onkeydown}
      />
    </div>
  {:else}
    <p class="meaning">{t('waterfall-none')}</p>
  {/if}
  {#if isPrinted && listed.length < rows.length}
    <p class="meaning">{t('waterfall-printed', { shown: listed.length, all: rows.length })}</p>
  {/if}
  {#if request}<RequestDetails {load} {request} close={() => (chosen = null)} />{/if}
</div>

<style>
  .chart {
    position: relative;
    padding-top: 20px;
    font-size: 13px;
    user-select: none;
    -webkit-user-select: none;
  }
  .hosts {
    margin-right: var(--gutter);
  }
  .behind {
    position: absolute;
    inset: 0 var(--gutter) 0 0;
  }
  .corner {
    position: absolute;
    top: 0;
    right: var(--gutter);
    padding-right: 16px;
    color: var(--muted);
    font-size: 12px;
  }
  .hosts .corner {
    right: 0;
  }
  .legend,
  .tools {
    display: flex;
    flex-wrap: wrap;
    align-items: center;
    gap: 4px 14px;
  }
  .legend {
    margin: 8px 0 0;
    padding: 0;
    color: var(--muted);
    font-size: 12px;
    list-style: none;
  }
  .legend i {
    display: inline-block;
    width: 10px;
    height: 10px;
    margin-right: 5px;
    border-radius: 2px;
  }
  .tools {
    margin: 12px 0 8px;
    padding-top: 12px;
    border-top: 1px solid var(--border);
    font-size: 13px;
  }
  .tools input[type='search'] {
    flex: 0 1 250px;
    padding: 3px 10px;
  }
  select {
    padding: 3px 6px;
  }
  .tools > :global(:last-child) {
    margin: 0 0 0 auto;
  }

  /* What the axis, the hosts' rows and the requests' rows share, so that they line up. */
  .waterfall :global {
    .lane {
      display: grid;
      grid-template-columns: minmax(120px, 27%) minmax(0, 1fr) 78px;
      align-items: center;
      column-gap: 12px;
    }
    .lane:not([aria-hidden]) {
      position: relative;
      height: 24px;
    }
    .name {
      overflow: hidden;
      text-overflow: ellipsis;
      white-space: nowrap;
    }
    .took {
      /* Some systems lay the scroll bar over the list. */
      padding-right: 16px;
      color: var(--muted);
      font-variant-numeric: tabular-nums;
      text-align: right;
      white-space: nowrap;
    }
    .failed {
      color: var(--fault);
      font-size: 12px;
      font-weight: 600;
    }
    .step-queue,
    .step-proxy {
      background: var(--phase-other);
    }
    .step-connection_queue,
    .step-retry_pause {
      background: repeating-linear-gradient(45deg, var(--field) 0 4px, var(--phase-other) 4px 8px);
    }
    .step-dns {
      background: var(--phase-dns);
    }
    .step-connect {
      background: var(--phase-connect);
    }
    .step-tls {
      background: var(--phase-tls);
    }
    .step-wait {
      background: var(--phase-wait);
    }
    .step-send,
    .step-receive {
      background: var(--side);
    }
    .step-failing {
      background: repeating-linear-gradient(45deg, var(--fault) 0 6px, var(--phase-failing) 6px 9px);
    }
    .step-browser {
      background: var(--phase-browser);
    }
  }
  /* On a phone a name needs the whole width, so the bars go under it. */
  :global(.narrow) .waterfall :global {
    .lane {
      grid-template-columns: minmax(0, 1fr) 78px;
    }
    .lane:not([aria-hidden]) {
      height: 44px;
    }
    .track {
      grid-area: 2 / 1;
      height: 24px;
    }
    .axis {
      grid-column: 1;
    }
    .corner {
      display: none;
    }
    .name {
      line-height: 20px;
    }
  }
</style>
