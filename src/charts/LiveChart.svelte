<!--
  A chart that changes many times a second, beside a download that needs the processor. Chart.js draws the axes,
  which seldom change, and the marks are laid over them as outlines, at a small part of what its update costs.
-->
<script lang="ts">
  import { Chart, type ChartArea } from 'chart.js';
  import { onMount, untrack } from 'svelte';
  import { MediaQuery } from 'svelte/reactivity';
  import { inTurn } from '../frames';
  import { t } from '../i18n.svelte';
  import { letter } from '../units';
  import ChartFigure from './ChartFigure.svelte';
  import { coloursOf, optionsOf, type Scene } from './drawing';
  import { outlineOf, type Axes } from './live';
  import type { Plot, PlotName } from './plots';

  let { name, side, plot, axes }: { name: PlotName; side: number; plot: Plot; axes: Axes } = $props();

  const dark = new MediaQuery('prefers-color-scheme: dark');
  let canvas: HTMLCanvasElement;
  let chart: Chart<'line'> | undefined;
  /** The axes on screen, which may be a few frames behind those asked for. */
  let drawn: { area: ChartArea; axes: Axes } | null = $state.raw(null);
  const colours = $derived.by(() => {
    void dark.current;
    return coloursOf(canvas);
  });

  function drawAxes(): void {
    const scene: Scene = { plot, top: axes.top, range: [0, axes.until], highlight: null, colours };
    const options = { ...optionsOf(scene, devicePixelRatio), events: [] };
    if (chart) {
      chart.options = options;
      chart.update('none');
    } else {
      const plugins = [{ id: 'follow', afterLayout: follow }];
      chart = new Chart(canvas, { type: 'line', data: { datasets: [] }, options, plugins });
    }
  }

  function follow({ chartArea, scales: { x, y } }: Chart): void {
    if (x && y) drawn = { area: chartArea, axes: { until: x.max, top: y.max } };
  }

  $effect(() => {
    void [axes, colours];
    if (chart) return inTurn(drawAxes);
    untrack(drawAxes);
  });
  onMount(() => () => chart?.destroy());
</script>

<ChartFigure {name} {plot} description="{letter(side)}: {t(`plot-${name}`)}">
  <canvas bind:this={canvas}></canvas>
  {#if drawn}
    <svg
      style:left="{drawn.area.left}px"
      style:top="{drawn.area.top}px"
      width={drawn.area.width}
      height={drawn.area.height}
    >
      {#each plot.marks as mark (mark.style)}
        <path class={mark.style} d={outlineOf(mark.points, drawn.axes, drawn.area)} />
      {/each}
    </svg>
  {/if}
</ChartFigure>

<style>
  svg {
    position: absolute;
  }
  .area {
    fill: var(--side);
  }
  .dashed {
    fill: none;
    stroke: var(--muted);
    stroke-dasharray: 5 4;
    stroke-width: 1.5;
  }
</style>
