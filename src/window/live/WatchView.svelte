<script lang="ts">
  import { Chart, type Scale } from 'chart.js';
  import type { Attachment } from 'svelte/attachments';
  import type { LivePage, Sample } from '../../bindings';
  import { coloursOf } from '../../charts/drawing';
  import { language, t } from '../../i18n.svelte';
  import { clockTicks } from '../../path/scales';
  import SideBadge from '../../report/SideBadge.svelte';
  import ToneIcon from '../../report/ToneIcon.svelte';
  import { stageInWords } from '../../state/activity';
  import { duration, letter } from '../../units';

  interface Props {
    names: string[];
    samples: Sample[];
    live?: LivePage;
    hasEnded?: boolean;
  }
  let { names, samples, live, hasEnded = false }: Props = $props();

  const MOST_LISTED = 20;
  const kept = $derived(
    samples
      .filter((sample) => sample.id)
      .slice(-MOST_LISTED)
      .reverse(),
  );
  // The props change with each word of progress, and the chart must not take the processor from the page.
  const drawn = $derived(samples);
  const sides = $derived(names.length);
  const clock = (at: number | string): string => new Date(at).toLocaleTimeString(language());

  const draw: Attachment<HTMLCanvasElement> = (canvas) => {
    const { text, grid } = coloursOf(canvas);
    const datasets = Array.from({ length: sides }, (_, side) => {
      const colour = getComputedStyle(canvas).getPropertyValue(side === 0 ? '--a' : '--b');
      return {
        label: letter(side),
        data: drawn.map((sample) => ({ x: Date.parse(sample.created), y: sample.totals[side] ?? NaN })),
        borderColor: colour,
        backgroundColor: colour,
        borderDash: side === 0 ? [] : [6, 4],
        pointRadius: drawn.map((sample) => (sample.id ? 6 : 3)),
      };
    });
    const axis = (callback: (value: number) => string) =>
      ({
        type: 'linear',
        grid: { color: grid },
        ticks: {
          color: text,
          maxTicksLimit: 6,
          callback: (value: number | string) => callback(Number(value)),
        },
      }) as const;
    const times = clockTicks(drawn.map((sample) => Date.parse(sample.created)));
    const scales = {
      x: {
        ...axis(clock),
        min: times[0],
        max: times.at(-1),
        afterBuildTicks: (scale: Scale) => void (scale.ticks = times.map((value) => ({ value }))),
      },
      // With nothing measured yet, the chart would choose a span of one millisecond.
      y: {
        ...axis(duration),
        min: 0,
        suggestedMax: drawn.some(({ totals }) => totals.some(Boolean)) ? 0 : 1000,
      },
    };
    const chart = new Chart(canvas, {
      type: 'line',
      data: { datasets },
      options: {
        animation: false,
        maintainAspectRatio: false,
        scales,
        plugins: { tooltip: { enabled: false } },
      },
    });
    return () => chart.destroy();
  };
</script>

<section id="watching" data-samples={samples.length}>
  <h2>{t('watch.heading')}</h2>
  <p class="meaning">{t(hasEnded ? 'watch.ended' : 'watch.meaning')}</p>
  <p class="buttons">
    {#each names as name, side (side)}<SideBadge {side} />{name} ({t(`watch.line-${side}`)}){/each}
  </p>
  <div class="frame" role="img" aria-label={t('watch.heading')}><canvas {@attach draw}></canvas></div>
  <p>
    <span role="status">{samples.at(-1)?.headline ?? t('watch.first')}</span>
    {#if live}<span id="watch-run" class="meaning">{stageInWords(live)}</span>{/if}
  </p>
  {#each kept as sample (sample.id)}
    <p class="check">
      <ToneIcon tone={sample.tone} />{clock(sample.created)}
      <span>{sample.headline}</span>
    </p>
  {/each}
</section>

<style>
  h2 {
    margin: 0;
    font-size: 24px;
  }
  .frame {
    position: relative;
    height: 260px;
  }
  .check {
    align-items: center;
    margin: 2px 0;
  }
</style>
