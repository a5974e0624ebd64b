<script lang="ts">
  import type { Phases, PhaseText } from '../bindings';
  import { phasesOf } from '../charts/picture';
  import { t } from '../i18n.svelte';
  import { duration } from '../units';

  interface Props {
    phases: Phases | undefined;
    longest: number;
    /** A finished side's phases in words. Those of a running test are named here. */
    texts?: PhaseText[];
  }
  let { phases, longest, texts }: Props = $props();

  const parts = $derived(
    texts ??
      (phases ? phasesOf(phases) : []).map(({ code, ms }) => {
        return {
          code,
          ms,
          label: t(`phase-${code}`),
          meaning: t(`phase-${code}.meaning`),
          amount: duration(ms),
        };
      }),
  );
</script>

<div class="bar" aria-hidden="true">
  {#each parts as { code, ms, label } (code)}<i
      class={code}
      style:width="{(ms / longest) * 100}%"
      title={label}
    ></i>{/each}
</div>
<ul>
  {#each parts as { code, label, meaning, amount } (code)}
    <li title={meaning}><i class={code}></i>{label} <b>{amount}</b></li>
  {/each}
</ul>

<style>
  .bar {
    display: flex;
    height: 16px;
    overflow: hidden;
    border-radius: 5px;
    background: var(--sunken);
  }
  .bar i {
    box-sizing: border-box;
    min-width: 3px;
    border-right: 1px solid var(--surface);
  }
  ul {
    display: flex;
    flex-wrap: wrap;
    gap: 1px 12px;
    min-height: 20px;
    margin: 6px 0 0;
    padding: 0;
    color: var(--muted);
    font-size: 12.5px;
    list-style: none;
  }
  b {
    color: var(--text);
    font-weight: 600;
    font-variant-numeric: tabular-nums;
  }
  li i {
    display: inline-block;
    width: 9px;
    height: 9px;
    margin-right: 4px;
    border-radius: 2px;
  }
  i {
    background: var(--phase-other);
  }
  .dns {
    background: var(--phase-dns);
  }
  .connect,
  .failed_attempts {
    background: var(--phase-connect);
  }
  .tls {
    background: var(--phase-tls);
  }
  .login {
    background: var(--phase-browser);
  }
  .wait,
  .redirects {
    background: var(--phase-wait);
  }
  .failed_attempts,
  .redirects {
    background-image: repeating-linear-gradient(45deg, transparent 0 3px, var(--surface) 3px 5px);
  }
  .transfer {
    background: var(--side);
  }
</style>
