<!-- What stands around any chart: its description for a screen reader, and its legend. -->
<script lang="ts">
  import type { Snippet } from 'svelte';
  import type { Plot, PlotName } from './plots';

  interface Props {
    name: PlotName;
    plot: Plot;
    description: string;
    /** The side's name, where another side has a chart like it. */
    owner?: string;
    children: Snippet;
    buttons?: Snippet;
  }
  let { name, plot, description, owner, children, buttons }: Props = $props();
</script>

<figure data-plot={name} data-points={plot.marks[0]?.points.length}>
  <div class={['frame', { ladder: plot.isLadder, tall: plot.labels }]} role="img" aria-label={description}>
    {@render children()}
  </div>
  <figcaption>
    {#if owner}<b>{owner}</b>{/if}
    {#each plot.marks.filter((mark) => mark.points.length > 0) as mark, index (index)}
      <span class={[mark.side !== undefined && `side-${mark.side}`]}>
        <i class={mark.style} aria-hidden="true"></i>{mark.label}
      </span>
    {/each}
    {@render buttons?.()}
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
  }
  .frame.tall {
    height: 196px;
  }
  b {
    color: var(--side-strong);
  }
  .frame.ladder {
    height: 520px;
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
