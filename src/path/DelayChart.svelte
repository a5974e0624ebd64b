<!-- A strip for each hop, all on one scale, so that the first to rise is seen at a glance. -->
<script lang="ts">
  import type { Path, PathHop, PathText } from '../bindings';
  import { duration } from '../units';
  import { greatest, outline, ticksTo } from './scales';

  let { text, path, side }: { text: PathText; path: Path; side: number } = $props();

  const [LEFT, RIGHT, AXIS, PADDING] = [124, 52, 22, 5];
  const UNPROBED_MS = 1000;
  let measured = $state(0);
  const width = $derived(Math.max(measured, 300));
  const hops = $derived([...(path.gateway ? [path.gateway] : []), ...path.hops].slice(0, text.rows.length));
  const strip = $derived(hops.length > 8 ? 30 : 48);
  const samples = $derived(hops.flatMap((hop) => hop.samples));
  const end = $derived(Math.max(1, greatest(samples.map(([at]) => at))));
  const top = $derived(ticksTo(greatest(samples.map(([, rtt]) => rtt ?? 0)), 5).at(-1) ?? 1);
  const x = (at: number): number => LEFT + (Math.min(Math.max(at, 0), end) / end) * (width - LEFT - RIGHT);
  const y = (rtt: number): number => strip - (rtt / top) * (strip - PADDING);

  function delays({ samples }: PathHop): string {
    const answered = samples.flatMap(([at, rtt]): [number, number][] =>
      rtt === null ? [] : [[x(at), y(rtt)]],
    );
    return outline(answered, x(UNPROBED_MS) - LEFT);
  }

  function losses({ samples }: PathHop): string {
    return samples.map(([at, rtt]) => (rtt === null ? `M${x(at).toFixed(1)} ${strip}v-9` : '')).join('');
  }
</script>

<figure class="side-{side}" data-plot="delay" bind:clientWidth={measured}>
  <h4>{text.chart_title} <span class="meaning">{text.chart_meaning}</span></h4>
  <svg viewBox="0 0 {width} {hops.length * strip + AXIS}" role="img" aria-label={text.chart_title}>
    {#each path.loaded as { start_ms, end_ms }, index (index)}
      <rect x={x(start_ms)} width={Math.max(0, x(end_ms) - x(start_ms))} height={hops.length * strip} />
    {/each}
    {#each hops as hop, index (index)}
      <g transform="translate(0 {index * strip})">
        <text y={strip - 4}>{text.rows[index]?.[0]} · {text.rows[index]?.[2]}</text>
        <line x1="0" x2={width - RIGHT} y1={strip} y2={strip} />
        <path class="delay" d={delays(hop)} />
        <path class="lost" d={losses(hop)} />
        {#if index === 0}
          <text x={width - RIGHT + 6} y={PADDING + 8}>{duration(top)}</text>
          <text x={width - RIGHT + 6} y={strip}>0</text>
        {/if}
      </g>
    {/each}
    {#each ticksTo(end, Math.floor(width / 130)).filter((tick) => tick <= end) as tick (tick)}
      <text x={x(tick)} y={hops.length * strip + AXIS - 6} text-anchor="middle">{duration(tick)}</text>
    {/each}
  </svg>
  <figcaption class="meaning">
    <i class="loaded"></i>{text.loaded_label}<i class="lost"></i>{text.lost_label}
  </figcaption>
</figure>

<style>
  figure {
    margin: 0;
    break-inside: avoid;
  }
  svg {
    display: block;
    width: 100%;
  }
  text {
    fill: var(--muted);
    font-size: 12px;
  }
  rect,
  i.loaded {
    background: var(--highlight);
    fill: var(--highlight);
  }
  line {
    stroke: var(--border);
  }
  path {
    fill: none;
    stroke-linecap: round;
    stroke-linejoin: round;
    stroke-width: 1.6;
  }
  .delay {
    stroke: var(--side-strong);
  }
  .lost {
    background: var(--fault);
    stroke: var(--fault);
  }
  i {
    display: inline-block;
    width: 14px;
    height: 10px;
    margin-right: 6px;
  }
  i.lost {
    width: 2px;
    margin-left: 18px;
  }
</style>
