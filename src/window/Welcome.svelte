<!-- Under the empty address field: samples, and the other ways to start. -->
<script lang="ts">
  import type { Example } from '../bindings';
  import { t } from '../i18n.svelte';
  import { getSession } from '../state/session.svelte';
  import Icon from './controls/Icon.svelte';
  import { toolsOf } from './tools';

  const session = getSession();
  const disabled = $derived(session.job.isBusy);

  /** Each sample's chart in miniature: its ordinary strokes, and those that show the fault. */
  const SKETCHES: [Example, string, string][] = [
    ['page', 'M4 6h18M24 16h14M132 36h12M146 46h10', 'M24 26h104'],
    ['path', 'M6 26h.1M56 26h.1M106 26h.1M154 26h.1M66 26h30M116 26h28', 'M16 26l6-9 9 18 9-18 6 9'],
    [
      'download',
      'M108 48v-2M120 48v-7M132 48V32M144 48V20M156 48V4',
      'M4 48v-2M16 48v-7M28 48V36M40 48V36M52 48V36M64 48V36M76 48V36M88 48V36',
    ],
  ];
</script>

<div class="tools">
  {#each toolsOf(session) as { id, icon, label, run } (id)}
    <button id="welcome-{id}" class="with-icon" {disabled} onclick={run}>
      <Icon name={icon} size={16} />{label}
    </button>
  {/each}
</div>
<h3>{t('examples')}</h3>
<div class="examples">
  {#each SKETCHES as [example, usual, fault] (example)}
    <button id="example-{example}" {disabled} onclick={() => session.showExample(example)}>
      <svg viewBox="0 0 160 52" width="136" height="44" aria-hidden="true">
        <path d={usual} /><path class="fault" d={fault} />
      </svg>
      <b>{t(`example-${example}`)}</b>
      <span class="meaning">{t(`example-${example}.meaning`)}</span>
    </button>
  {/each}
</div>
<p class="meaning">{t('welcome.privacy')}</p>

<style>
  .tools {
    display: flex;
    flex-wrap: wrap;
    justify-content: center;
    gap: 8px;
    margin-top: 10px;
  }
  .tools button {
    gap: 6px;
    padding: 5px 12px;
    border-color: var(--border);
    border-radius: 17px;
    font-size: 13px;
  }
  h3 {
    margin: 26px 0 -2px;
    color: var(--muted);
    font-weight: 400;
    text-align: center;
  }
  .examples {
    display: grid;
    grid-template-columns: repeat(auto-fit, minmax(170px, 1fr));
    gap: 12px;
  }
  .examples button {
    display: grid;
    align-content: start;
    padding: 16px 18px 14px;
    border-color: var(--border);
    border-radius: 12px;
    text-align: left;
  }
  svg {
    margin-bottom: 12px;
    fill: none;
    stroke: var(--phase-other);
    stroke-width: 7;
    stroke-linecap: round;
    stroke-linejoin: round;
  }
  .fault {
    stroke: var(--a);
  }
  p {
    margin: 6px auto 0;
    font-size: 12px;
    text-align: center;
  }
</style>
