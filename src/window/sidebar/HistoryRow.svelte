<script lang="ts">
  import type { Entry } from '../../bindings';
  import { t } from '../../i18n.svelte';
  import ToneIcon from '../../report/ToneIcon.svelte';
  import { focusField } from '../../state/commands';
  import { getSession } from '../../state/session.svelte';
  import IconButton from '../controls/IconButton.svelte';
  import { clockOf } from '../dates';
  import { shortName } from '../urls';

  let { entry }: { entry: Entry } = $props();

  const session = getSession();
  const { history } = session;
  /** First the side that the headline is about. */
  const [first, second] = $derived(entry.side === 1 ? [...entry.sides].reverse() : entry.sides);
  const name = $derived(shortName(first?.name ?? entry.id));
  /** The name stands above it already. */
  const cause = $derived(
    entry.headline.startsWith(`${name} `) ? entry.headline.slice(name.length + 1) : entry.headline,
  );
  const more = $derived(
    [clockOf(entry.created), entry.ticket, second && t('history.against', { name: shortName(second.name) })]
      .filter(Boolean)
      .join(' · '),
  );

  const person = $derived([entry.ran_by?.name, entry.ran_by?.location].filter(Boolean).join(' · '));

  let isRemoving = false;

  async function remove(): Promise<void> {
    if (isRemoving) return;
    isRemoving = true;
    await session.deleteKept(entry);
    isRemoving = false;
    await focusField('search');
  }
</script>

<li data-id={entry.id} class={{ current: session.shown?.id === entry.id && !history.ticked }}>
  {#if history.ticked}
    {#each entry.sides as one, side (side)}
      <label class="check">
        <input
          type="checkbox"
          checked={history.isTicked({ id: entry.id, side })}
          onchange={() => history.toggle({ id: entry.id, side })}
        />
        <b class="one-line">{shortName(one.name)}</b><span class="total">{one.total}</span>
      </label>
    {/each}
    {#if person}<p class="one-line">{person}</p>{/if}
    <p class="meaning one-line">{more}</p>
  {:else}
    <button
      class="open"
      disabled={session.job.isBusy}
      title={[entry.headline, entry.note].filter(Boolean).join('\n')}
      aria-current={session.shown?.id === entry.id}
      onclick={() => session.openKept(entry.id)}
    >
      <ToneIcon tone={entry.tone} size={15} />
      <b class="one-line">{name}</b>
      <span class="total">{first?.total}</span>
      <span class="cause">{cause}</span>
      {#if person}<span class="more person one-line">{person}</span>{/if}
      <span class="more one-line">{more}</span>
    </button>
    <span class="remove" hidden={session.job.isBusy}>
      <IconButton class="icon delete" icon="bin" label={t('history.delete')} onclick={remove} />
    </span>
  {/if}
</li>

<style>
  li {
    position: relative;
    margin-bottom: 2px;
    border-radius: 8px;
    font-size: 13px;
  }
  li:hover {
    background: var(--grid);
  }
  li.current {
    background: var(--surface);
    box-shadow: 0 0 0 1px var(--border);
  }
  .open,
  .open:hover {
    display: grid;
    grid-template-columns: 15px minmax(0, 1fr) auto;
    align-items: center;
    gap: 0 7px;
    width: 100%;
    padding: 7px 10px;
    border: 0;
    outline-offset: -2px;
    background: none;
    line-height: 1.4;
    text-align: left;
  }
  b {
    font-size: 13.5px;
    font-weight: 600;
  }
  .total {
    margin-left: auto;
    color: var(--muted);
    white-space: nowrap;
  }
  .cause,
  .more {
    grid-column: 2 / -1;
  }
  .cause {
    display: -webkit-box;
    -webkit-box-orient: vertical;
    -webkit-line-clamp: 3;
    line-clamp: 3;
    overflow: hidden;
  }
  .more,
  p {
    color: var(--muted);
    font-size: 12px;
  }
  .remove {
    position: absolute;
    right: 2px;
    bottom: 2px;
    display: flex;
    border-radius: 8px;
    background: inherit;
    opacity: 0;
  }
  li:hover .remove,
  .remove:focus-within {
    opacity: 1;
  }
  .remove :global(button.icon) {
    width: 26px;
    height: 26px;
  }
  .check {
    align-items: center;
    padding: 4px 12px 0;
  }
  p {
    margin: 0;
    padding: 0 12px 4px 33px;
  }
</style>
