<script lang="ts">
  import { Chart } from 'chart.js';
  import { onMount } from 'svelte';
  import { MediaQuery } from 'svelte/reactivity';
  import { t } from '../i18n.svelte';
  import { getViewport } from '../state/viewport.svelte';
  import { letter } from '../units';
  import { coloursOf, datasetsOf, decorations, frameOf, optionsOf, type Scene } from './drawing';
  import type { Plot, PlotName, Range } from './plots';

  let { name, side, plot, top }: { name: PlotName; side: number; plot: Plot; top: number } = $props();

  /** Less than this is a click, not a drag. */
  const SHORTEST_DRAG = 6;
  const viewport = getViewport();
  const dark = new MediaQuery('prefers-color-scheme: dark');
  const title = $derived(`${letter(side)}: ${t(`plot-${name}`)}`);
  let canvas: HTMLCanvasElement;
  let chart: Chart<'line'> | undefined;
  let scene: Scene;
  let drawnFrame = '';
  let isPrinting = $state(false);
  // Read again only when the theme changes, since reading makes the browser lay the page out.
  const colours = $derived.by(() => {
    void [dark.current, isPrinting];
    return coloursOf(canvas);
  });
  let drag: Range | null = $state.raw(null);
  const stretch = $derived(viewport.highlight?.side === side ? viewport.highlight.stretch : null);
  const highlight: Range | null = $derived(drag ?? (stretch && [stretch.start_ms, stretch.end_ms]));
  // Sharp in print and in a saved picture, which a live chart never is.
  const sharpness = viewport.savePicture ? Math.max(2, devicePixelRatio) : devicePixelRatio;

  function draw(): void {
    scene = { plot, top, range: viewport.range, highlight, colours };
    chart ??= new Chart(canvas, {
      type: 'line',
      data: { datasets: [] },
      options: optionsOf(scene, sharpness),
      plugins: [decorations(() => scene)],
    });
    // Chart.js is slow to take in new options and datasets, and most updates of a live chart need neither.
    const datasets = datasetsOf(scene);
    const frame = frameOf(scene);
    if (frame === drawnFrame) {
      chart.data.datasets.forEach((drawn, index) => (drawn.data = datasets[index]?.data ?? []));
    } else {
      [chart.data.datasets, chart.options, drawnFrame] = [datasets, optionsOf(scene, sharpness), frame];
    }
    chart.update('none');
  }

  $effect(draw);
  onMount(() => () => chart?.destroy());

  function timeAt(event: PointerEvent): number {
    return (
      (plot.isLadder
        ? chart?.scales.y?.getValueForPixel(event.offsetY)
        : chart?.scales.x?.getValueForPixel(event.offsetX)) ?? 0
    );
  }

  function endDrag(): void {
    const [from, to] = viewport.range;
    const pixels = plot.isLadder ? canvas.clientHeight : canvas.clientWidth;
    if (drag && (Math.abs(drag[1] - drag[0]) / (to - from)) * pixels >= SHORTEST_DRAG)
      viewport.zoomTo(...drag);
    drag = null;
  }

  /** Paper is light, and a canvas must be drawn again for it before the page is laid out. */
  function refit(event: Event): void {
    isPrinting = event.type === 'beforeprint';
    document.documentElement.classList.toggle('printing', isPrinting);
    draw();
    chart?.resize();
  }
</script>

<svelte:window onbeforeprint={refit} onafterprint={refit} />

<figure data-plot={name} data-points={plot.marks[0]?.points.length}>
  <div
    class={['frame', { ladder: plot.isLadder }]}
    role="img"
    aria-label={t('chart-label', { title, top: plot.isLadder ? '' : plot.format(plot.top) })}
  >
    <canvas
      bind:this={canvas}
      onpointerdown={(event) => {
        canvas.setPointerCapture(event.pointerId);
        drag = [timeAt(event), timeAt(event)];
      }}
      onpointermove={(event) => (drag &&= [drag[0], timeAt(event)])}
      onpointerup={endDrag}
      onpointercancel={() => (drag = null)}
    ></canvas>
  </div>
  <figcaption>
    {#each plot.marks.filter((mark) => mark.points.length > 0) as mark (mark.style)}
      <span><i class={mark.style} aria-hidden="true"></i>{mark.label}</span>
    {/each}
    {#if viewport.savePicture}
      <button
        class="quiet no-print"
        aria-label="{t('save-picture')}, {title}"
        onclick={() => canvas.toBlob((png) => png && viewport.savePicture?.(png))}
      >
        {t('save-picture')}
      </button>
    {/if}
  </figcaption>
</figure>

<style>
  figure {
    margin: 0;
  }
  .frame {
    position: relative;
    height: 150px;
    contain: strict;
    cursor: crosshair;
  }
  .frame.ladder {
    height: 520px;
  }
  canvas {
    max-width: 100%;
  }
  figcaption {
    display: flex;
    flex-wrap: wrap;
    align-items: center;
    gap: 0 14px;
    min-height: 26px;
    color: var(--muted);
    font-size: 12px;
  }
  button {
    margin-left: auto;
    font-size: 12px;
  }
  i {
    display: inline-block;
    width: 12px;
    height: 9px;
    margin-right: 6px;
    background: var(--side);
    vertical-align: middle;
  }
  .line {
    height: 2px;
  }
  .dashed {
    height: 0;
    width: 16px;
    border-top: 2px dashed var(--muted);
    background: none;
  }
  .dots {
    width: 5px;
    height: 5px;
    border-radius: 50%;
  }
  .band {
    background: var(--grid);
  }
  .crosses {
    height: auto;
    background: none;
    color: var(--fault);
    font-style: normal;
  }
  .crosses::before {
    content: '✕';
  }
</style>
