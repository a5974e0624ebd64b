<script lang="ts">
  import { Chart } from 'chart.js';
  import type { Attachment } from 'svelte/attachments';
  import type { Sample } from '../../bindings';
  import { coloursOf } from '../../charts/drawing';
  import { language, t } from '../../i18n.svelte';
  import SideBadge from '../../report/SideBadge.svelte';
  import ToneIcon from '../../report/ToneIcon.svelte';
  import { duration, letter } from '../../units';

  let {
    names,
    samples,
    hasEnded = false,
  }: { names: string[]; samples: Sample[]; hasEnded?: boolean } = $props();

  const MOST_LISTED = 20;
  const kept = $derived(
    samples
      .filter((sample) => sample.id)
      .slice(-MOST_LISTED)
      .reverse(),
  );
  const clock = (at: number | string): string => new Date(at).toLocaleTimeString(language());

  const draw: Attachment<HTMLCanvasElement> = (canvas) => {
    const { text, grid } = coloursOf(canvas);
    const datasets = names.map((_, side) => {
      const colour = getComputedStyle(canvas).getPropertyValue(side === 0 ? '--a' : '--b');
      return {
        label: letter(side),
        data: samples.map((sample) => ({ x: Date.parse(sample.created), y: sample.totals[side] ?? NaN })),
        borderColor: colour,
        backgroundColor: colour,
        borderDash: side === 0 ? [] : [6, 4],
        pointRadius: samples.map((sample) => (sample.id ? 6 : 2)),
      };
    });
    const axis = (callback: (value: number) => string) =>
      ({
        type: 'linear',
        grid: { color: grid },
        ticks: {
          color: text,
          maxTicksLimit: 6,
          precision: 0,
          callback: (value: number | string) => callback(Number(value)),
        },
      }) as const;
    // Around a lone point, the chart would choose a span of years.
    const at = Date.parse(samples[0]?.created ?? '') || Date.now();
    const span = samples.length < 2 ? { min: at - 30_000, max: at + 30_000 } : {};
    const scales = {
      x: { ...axis(clock), bounds: 'data' as const, ...span },
      y: { ...axis(duration), min: 0 },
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
  <p role="status">{samples.at(-1)?.headline ?? t('stage-starting')}</p>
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
