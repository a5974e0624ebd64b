<!-- Each side's time, phases and main figures. -->
<script lang="ts">
  import type { Side, SideText } from '../bindings';
  import PhaseBar from './PhaseBar.svelte';
  import SideHeading from './SideHeading.svelte';
  import ToneIcon from './ToneIcon.svelte';

  let { sides, texts, longest }: { sides: Side[]; texts: SideText[]; longest: number } = $props();
</script>

<div class="columns row">
  {#each texts as text, side (side)}
    <div class="side-{side}">
      <SideHeading {side} name={text.name} total={text.total} />
      <p class="verdict">
        <ToneIcon tone={text.tone} /><b>{text.title}</b>
        {#if text.confidence}<span class="chip">{text.confidence}</span>{/if}
      </p>
      <PhaseBar phases={sides[side]?.phases} texts={text.phases} {longest} />
      <dl>
        {#each text.key_facts as fact (fact.label)}
          <div title={fact.meaning}>
            <dt>{fact.label}</dt>
            <dd>{fact.value}</dd>
          </div>
        {/each}
      </dl>
      {#if text.repeats}<p class="meaning repeats">{text.repeats}</p>{/if}
    </div>
  {/each}
</div>

<style>
  .columns {
    margin-top: 14px;
  }
  .verdict {
    display: flex;
    flex-wrap: wrap;
    align-items: center;
    gap: 7px;
    margin: 0 0 10px;
  }
  dl {
    display: flex;
    flex-wrap: wrap;
    gap: 4px 28px;
    margin: 10px 0 0;
  }
  dt {
    color: var(--muted);
    font-size: 12px;
  }
  dd {
    margin: 0;
    font-size: 16px;
    font-weight: 600;
  }
  .repeats {
    margin: 4px 0 0;
  }
</style>
