<!-- Each run's time, on the watcher's own clock. A run that had trouble is marked, and says what it was. -->
<script lang="ts">
  import type { OverviewText, WatchLog } from '../bindings';
  import { language } from '../i18n.svelte';
  import { duration, letter } from '../units';
  import { greatest, outline, ticksTo } from './scales';

  let { log, text }: { log: WatchLog; text: OverviewText } = $props();

  const [LEFT, RIGHT, TOP, BOTTOM, HEIGHT] = [56, 44, 10, 156, 180];
  const [MINUTE, DAY] = [60_000, 86_400_000];
  /** More marks than this would cover each other. */
  const MOST_MARKS = 600;
  let measured = $state(0);
  const width = $derived(Math.max(measured, 300));
  const times = $derived(log.runs.map((run) => Date.parse(run.at) || 0));
  const start = $derived(times[0] ?? 0);
  const span = $derived(Math.max(MINUTE, (times.at(-1) ?? 0) - start));
  const totals = $derived(
    log.runs.flatMap((run) => run.sides.map((side) => (side.error ? 0 : side.total_ms))),
  );
  const ticks = $derived(ticksTo(greatest(totals), 4));
  const x = (at: number): number => LEFT + ((at - start) / span) * (width - LEFT - RIGHT);
  const y = (ms: number): number => BOTTOM - (ms / (ticks.at(-1) ?? 1)) * (BOTTOM - TOP);

  function clock(at: number): string {
    return new Date(at + log.utc_offset_minutes * MINUTE).toLocaleString(language(), {
      timeZone: 'UTC',
      weekday: span > DAY / 2 ? 'short' : undefined,
      hour: '2-digit',
      minute: '2-digit',
      second: span < 10 * MINUTE ? '2-digit' : undefined,
      hourCycle: 'h23',
    });
  }

  const lines = $derived(
    text.marks.map((marks, side) => {
      const points = log.runs.flatMap((run, index) => {
        const [glance, row, at] = [run.sides[side], text.rows[marks[index] ?? -1], times[index] ?? 0];
        return glance && row
          ? [{ at, x: x(at), y: glance.error ? TOP : y(glance.total_ms), glance, row }]
          : [];
      });
      const troubled = points.filter(({ row }) => row.tone !== 'good');
      const every = Math.ceil(troubled.length / MOST_MARKS);
      return {
        path: outline(points.filter(({ glance }) => !glance.error).map((point) => [point.x, point.y])),
        marks: troubled.filter((_, index) => index % every === 0),
      };
    }),
  );
</script>

<figure data-plot="watch" data-points={log.runs.length} bind:clientWidth={measured}>
  <svg viewBox="0 0 {width} {HEIGHT}" role="img" aria-label={text.title}>
    {#each ticks as tick (tick)}
      <line x1={LEFT} x2={width - RIGHT} y1={y(tick)} y2={y(tick)} />
      <text x={LEFT - 8} y={y(tick) + 4} text-anchor="end">{duration(tick)}</text>
    {/each}
    {#each width < 500 ? [0, 0.5, 1] : [0, 0.25, 0.5, 0.75, 1] as share (share)}
      <text x={x(start + span * share)} y={HEIGHT - 6} text-anchor="middle">
        {clock(start + span * share)}
      </text>
    {/each}
    {#each lines as { path, marks }, side (side)}
      <path class="side-{side}" d={path} />
      {#each marks as { at, x, y, row }, index (index)}
        <circle class="tone-{row.tone}" cx={x} cy={y} r="3.5">
          <title>{letter(side)} {clock(at)}: {row.cells[2]}</title>
        </circle>
      {/each}
    {/each}
  </svg>
</figure>

<style>
  figure {
    margin: 0;
  }
  svg {
    display: block;
    width: 100%;
  }
  text {
    fill: var(--muted);
    font-size: 12px;
  }
  line {
    stroke: var(--grid);
  }
  path {
    fill: none;
    stroke: var(--side);
    stroke-linecap: round;
    stroke-linejoin: round;
    stroke-width: 2;
  }
  path.side-1 {
    stroke-dasharray: 6 4;
  }
  circle {
    fill: var(--tone);
  }
</style>
