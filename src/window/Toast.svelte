<!-- Over the screen, which stays: what is being read or tried, or what has just been done. -->
<script lang="ts">
  import { t } from '../i18n.svelte';
  import { getSession } from '../state/session.svelte';
  import IconButton from './controls/IconButton.svelte';
  import { shortName } from './urls';

  const session = getSession();
  const { history, job, messages } = session;
  const activity = $derived(job.activity);
  const deleted = $derived(history.deleted.at(-1));

  /** Long enough to read a path. */
  const SHOWN_MS = 10_000;
  $effect(() => {
    if (!messages.notice) return;
    const timer = setTimeout(() => (messages.notice = ''), SHOWN_MS);
    return () => clearTimeout(timer);
  });
</script>

<div id="notice" role="status">
  {#if activity?.kind === 'experimenting' && !job.early}
    <label id="experimenting" class="toast">
      <span>
        <b>{t('experimenting', { title: activity.title })}</b><br /><span class="meaning">
          {t('experimenting.limit')}
        </span>
      </span>
      <progress></progress>
    </label>
  {:else if activity?.kind === 'reading'}
    <label class="toast"><b>{t('reading')}</b><progress value={activity.fraction}></progress></label>
  {:else if messages.notice}
    <p class="toast">
      {messages.notice}<IconButton icon="close" label={t('dismiss')} onclick={() => (messages.notice = '')} />
    </p>
  {/if}
  <!-- Far from the bin, and there until it is dismissed or a test begins: a slip may be noticed late. -->
  {#if deleted && !activity}
    <p id="deleted" class="toast">
      <span class="one-line">
        {t('history.deleted', { name: shortName(deleted.sides[deleted.side ?? 0]?.name ?? deleted.id) })}
      </span>
      <button id="undo" onclick={() => session.restoreKept(deleted.id)}>{t('history.undo')}</button>
      <IconButton icon="close" label={t('dismiss')} onclick={() => (history.deleted = [])} />
    </p>
  {/if}
</div>

<style>
  #notice {
    position: fixed;
    right: 24px;
    bottom: 18px;
    z-index: 7;
    display: grid;
    justify-items: end;
    gap: 8px;
    max-width: min(680px, 90vw);
  }
  .toast {
    display: flex;
    align-items: center;
    gap: 16px;
    margin: 0;
    padding: 10px 14px 10px 18px;
    border: 1px solid var(--field);
    border-radius: 12px;
    background: var(--surface);
    box-shadow: 0 8px 28px rgb(10 16 28 / 25%);
  }
  #deleted span {
    max-width: 250px;
  }
  #undo {
    flex: none;
  }
  progress {
    flex: none;
    width: 120px;
  }
</style>
