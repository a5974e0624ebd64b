<!-- Each tone has a shape of its own, besides its colour. -->
<script lang="ts">
  import type { Tone } from '../bindings';

  let { tone, size = 18 }: { tone: Tone; size?: number } = $props();

  const CIRCLE = 'M12 2.5a9.5 9.5 0 1 0 .01 0Z';
  const SHAPES: Record<Tone, string> = {
    good: `${CIRCLE}M7.5 12.5l3 3 6-6.5`,
    limit: `${CIRCLE}M8 10h8M8 14h8`,
    minor: `${CIRCLE}M12 11v6M12 7.3v.1`,
    fault: 'M12 3.5 22 20.5H2ZM12 10v5M12 17.7v.1',
    unsure: `${CIRCLE}M9.3 9.5a2.7 2.7 0 1 1 4 2.4c-.9.5-1.3 1-1.3 1.9M12 17v.1`,
    failed: `${CIRCLE}M8.5 8.5l7 7M15.5 8.5l-7 7`,
  };
</script>

<svg viewBox="0 0 24 24" width={size} height={size} class="tone-{tone}" aria-hidden="true">
  <path d={SHAPES[tone]} />
</svg>

<style>
  svg {
    flex: none;
    fill: none;
    stroke: var(--tone);
    stroke-width: 2;
    stroke-linecap: round;
    stroke-linejoin: round;
  }
</style>
