<script lang="ts">
  import { Chart } from 'chart.js';
  import { onMount } from 'svelte';
  import { MediaQuery } from 'svelte/reactivity';
  import { t } from '../i18n.svelte';
  import { getViewport } from '../state/viewport.svelte';
  import { letter } from '../units';
  import ChartFigure from './ChartFigure.svelte';
  import { coloursOf, datasetsOf, decorations, optionsOf, type Scene } from './drawing';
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
  let isPrinting = $state(false);
  // Read again only when the theme changes, since reading makes the browser lay the page out.
  const colours = $derived.by(() => {
    void [dark.current, isPrinting];
    return coloursOf(canvas);
  });
  let drag: Range | null = $state.raw(null);
  const stretch = $derived(viewport.highlight?.side === side ? viewport.highlight.stretch : null);
  const highlight: Range | null = $derived(drag ?? (stretch && [stretch.start_ms, stretch.end_ms]));
  // Sharp in print and in a saved picture.
  const sharpness = Math.max(2, devicePixelRatio);

  function draw(): void {
    scene = { plot, top, range: viewport.range, highlight, colours };
    const [datasets, options] = [datasetsOf(scene), optionsOf(scene, sharpness)];
    if (chart) {
      [chart.data.datasets, chart.options] = [datasets, options];
      chart.update('none');
    } else {
      chart = new Chart(canvas, {
        type: 'line',
        data: { datasets },
        options,
        plugins: [decorations(() => scene)],
      });
    }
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

<ChartFigure
  {name}
  {plot}
  description={t('chart-label', { title, top: plot.isLadder ? '' : plot.format(plot.top) })}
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
  {#snippet buttons()}
    <button
      class="quiet no-print"
      aria-label="{t('save-picture')}, {title}"
      onclick={() => canvas.toBlob((png) => png && viewport.savePicture(png))}
    >
      {t('save-picture')}
    </button>
  {/snippet}
</ChartFigure>

<style>
  canvas {
    max-width: 100%;
    cursor: crosshair;
  }
  button {
    margin-left: auto;
    font-size: 12px;
  }
</style>
