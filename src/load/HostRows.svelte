<!-- A row for each host with its part of the chain, the site's own apart from the others. -->
<script lang="ts">
  import type { HostRow, Load } from '../bindings';
  import { t } from '../i18n.svelte';
  import { isPrinting } from '../report/printing.svelte';
  import { duration, size } from '../units';
  import { chainByHost, type Range } from './bars';
  import Track from './Track.svelte';

  interface Props {
    load: Load;
    range: Range;
    /** The host whose requests alone are listed. */
    chosen: string | null;
  }
  let { load, range, chosen = $bindable() }: Props = $props();

  /** In each group, before the rest is folded away. */
  const FEW = 4;
  /** More than a person reads; the filter finds the requests of the rest. */
  const MOST = 200;
  let showsAll = $state(false);
  const chain = $derived(chainByHost(load));
  const browser = $derived(chain.get('') ?? []);
  const groups = $derived(
    [true, false].map((isOwn) => ({
      isOwn,
      hosts: load.hosts.filter((row) => row.is_own === isOwn).slice(0, MOST),
    })),
  );
  const folded = $derived(groups.reduce((sum, { hosts }) => sum + Math.max(0, hosts.length - FEW), 0));
  const unlisted = $derived(groups.reduce((left, { hosts }) => left - hosts.length, load.hosts.length));

  function summary({ waited_ms, requests, wire_bytes, failed }: HostRow): string {
    const values = { waited: duration(waited_ms), count: requests, bytes: size(wire_bytes) };
    return t('host-row', { ...values, failed: failed || 'none' });
  }
</script>

<div role="group" aria-label={t('waterfall-hosts')}>
  {#each groups.filter(({ hosts }) => hosts.length > 0) as { isOwn, hosts } (isOwn)}
    <p class="group">{isOwn ? t('heading-own-hosts') : t('heading-other-hosts')}</p>
    {#each showsAll || isPrinting() ? hosts : hosts.slice(0, FEW) as row (row.host)}
      <div class="lane" data-host={row.host}>
        <button
          class="name"
          aria-pressed={chosen === row.host}
          title="{summary(row)}. {t('waterfall-only-host')}"
          onclick={() => (chosen = chosen === row.host ? null : row.host)}
        >
          <span class={{ waited: row.waited_ms > 0 }}>{row.host}</span>
          {#if row.failed > 0}<span class="failed">{t('waterfall-failed', { count: row.failed })}</span>{/if}
        </button>
        <Track pieces={chain.get(row.host) ?? []} {range} labelled />
        <span class={['took', { waited: row.waited_ms > 0 }]}>
          {row.waited_ms > 0 ? duration(row.waited_ms) : '–'}
        </span>
      </div>
    {/each}
  {/each}
  {#if unlisted > 0 && (showsAll || isPrinting())}
    <p class="group">{t('waterfall-unlisted-hosts', { count: unlisted })}</p>
  {/if}
  {#if folded > 0}
    <button class="quiet no-print" aria-expanded={showsAll} onclick={() => (showsAll = !showsAll)}>
      {showsAll ? t('waterfall-fewer-hosts') : t('waterfall-more-hosts', { count: folded })}
    </button>
  {/if}
  {#if browser.length > 0}
    <div class="lane browser">
      <span class="name">{t('step-browser')}</span>
      <Track pieces={browser} {range} labelled />
      <span class="took waited">{duration(browser.reduce((sum, { from, to }) => sum + to - from, 0))}</span>
    </div>
  {/if}
</div>

<style>
  .group {
    margin: 4px 0 0;
    color: var(--muted);
    font-size: 12px;
  }
  button.name {
    padding: 0 0 0 10px;
    border: 0;
    border-radius: 4px;
    background: none;
    color: var(--muted);
    line-height: 24px;
    text-align: left;
  }
  button.name:hover,
  button.name[aria-pressed='true'] {
    background: var(--highlight);
  }
  .lane .waited {
    color: var(--text);
    font-weight: 600;
  }
  .browser {
    margin-top: 4px;
  }
  .browser .name {
    color: var(--muted);
    font-size: 12px;
  }
  .quiet {
    padding: 2px 10px;
    font-size: 13px;
  }
</style>
