<script lang="ts">
  import { Chart } from 'chart.js';
  import { onMount } from 'svelte';
  import { MediaQuery } from 'svelte/reactivity';
  import { t } from '../i18n.svelte';
  import { isPrinting } from '../report/printing.svelte';
  import { getViewport } from '../state/viewport.svelte';
  import ChartFigure from './ChartFigure.svelte';
  import { coloursOf, datasetsOf, decorations, optionsOf, type Scene } from './drawing';
  import type { Plot, PlotName, Range } from './plots';
  import { savedPicture } from './savedPicture';

  interface Props {
    name: PlotName;
    side: number;
    plot: Plot;
    top: number;
    title?: string;
    /** For a chart that stands by itself, and is not zoomed with the others. */
    fixedRange?: Range;
  }
  let { name, side, plot, top, title = t(`plot-${name}`), fixedRange }: Props = $props();

  /** Less than this is a click, not a drag. */
  const SHORTEST_DRAG = 6;
  const viewport = getViewport();
  const dark = new MediaQuery('prefers-color-scheme: dark');
  const names = $derived(viewport.captions?.names() ?? []);
  const description = $derived(
    t('chart-label', {
      title: `${names[side]}: ${title}`,
      top: plot.labels?.map((label) => label.text).join('. ') ?? (plot.isLadder ? '' : plot.format(plot.top)),
    }),
  );
  let canvas: HTMLCanvasElement;
  let chart: Chart<'line'> | undefined;
  let scene: Scene;
  // Read again only when the theme changes, since reading makes the browser lay the page out.
  const colours = $derived.by(() => {
    void [dark.current, isPrinting()];
    return coloursOf(canvas);
  });
  let drag: Range | null = $state.raw(null);
  const stretch = $derived(
    !fixedRange && viewport.highlight?.side === side ? viewport.highlight.stretch : null,
  );
  const highlight: Range | null = $derived(drag ?? (stretch && [stretch.start_ms, stretch.end_ms]));
  // Sharp in print and in a saved picture.
  const sharpness = Math.max(2, devicePixelRatio);

  function draw(): void {
    scene = { plot, top, range: fixedRange ?? viewport.range, highlight, colours };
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
  // A canvas must have its new size before the page is laid out for paper, which is sooner than it would notice.
  // Nor does it notice the screen's return.
  $effect(() => {
    if (!isPrinting()) return;
    chart?.resize();
    return () => requestAnimationFrame(() => canvas?.isConnected && chart?.resize());
  });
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

  function startDrag(event: PointerEvent): void {
    // A finger scrolls the page.
    if (fixedRange || event.pointerType === 'touch') return;
    canvas.setPointerCapture(event.pointerId);
    drag = [timeAt(event), timeAt(event)];
  }

  async function save(): Promise<void> {
    const { captions } = viewport;
    if (!captions) return;
    const shown = new Set([side, ...plot.marks.map((mark) => mark.side ?? side)]);
    const sources = captions.sources().filter((_, index) => shown.has(index));
    const png = await savedPicture(canvas, scene, [title, ...sources, `Burstscope · ${captions.when()}`]);
    if (png) captions.save(png);
  }
</script>

<ChartFigure {name} {plot} {description} owner={!fixedRange && names.length > 1 ? names[side] : undefined}>
  <canvas
    bind:this={canvas}
    class={{ zooms: !fixedRange }}
    onpointerdown={startDrag}
    onpointermove={(event) => (drag &&= [drag[0], timeAt(event)])}
    onpointerup={endDrag}
    onpointercancel={() => (drag = null)}
  ></canvas>
  {#snippet buttons()}
    <button class="quiet no-print" aria-label="{t('save-picture')}, {names[side]}: {title}" onclick={save}>
      {t('save-picture')}
    </button>
  {/snippet}
</ChartFigure>

<style>
  canvas {
    max-width: 100%;
  }
  .zooms {
    cursor: crosshair;
  }
  button {
    margin-left: auto;
    font-size: 12px;
  }
  /* Print's scale shrinks the size that Chart.js measures. */
  @media print {
    canvas {
      width: 100% !important;
      height: 100% !important;
      object-fit: contain;
    }
  }
</style>
