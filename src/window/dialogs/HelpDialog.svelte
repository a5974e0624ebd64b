<script lang="ts">
  import { t } from '../../i18n.svelte';
  import { getSession } from '../../state/session.svelte';
  import Dialog from './Dialog.svelte';

  const session = getSession();
  const { backend, messages, settings } = session;

  const TOPICS = ['start', 'answer', 'sign-in', 'everything', 'sometimes', 'upload', 'send'];
  const CONTROL = navigator.userAgent.includes('Mac') ? '⌘' : 'Ctrl+';
  const SHORTCUTS: [string, string][] = [
    ['new-test', `${CONTROL}N`],
    ['run-again', `${CONTROL}R`],
    ['open-files', `${CONTROL}O`],
    ['export', `${CONTROL}S`],
    ['history.search', `${CONTROL}F`],
    ['settings.zoom', `${CONTROL}=  ${CONTROL}−`],
    ['cancel', 'Esc'],
  ];

  async function saveLog(): Promise<void> {
    if (await messages.save(() => backend.saveLog())) session.close();
  }
</script>

<Dialog title={t('help')} isWide>
  <!-- svelte-ignore a11y_no_noninteractive_tabindex (it scrolls, so the keyboard must reach it) -->
  <div class="parts" tabindex="0" role="region" aria-label={t('help')}>
    <dl class="topics">
      {#each TOPICS as topic (topic)}
        <dt>{t(`help-${topic}`)}</dt>
        <dd>{t(`help-${topic}.text`)}</dd>
      {/each}
    </dl>
    <div>
      <dl class="keys">
        {#each SHORTCUTS as [label, keys] (label)}<dt>{t(label)}</dt>
          <dd><kbd>{keys}</kbd></dd>{/each}
      </dl>
      {#if settings.helpdesk}
        <p><b>{settings.helpdesk.name ?? t('help.helpdesk')}</b><br />{settings.helpdesk.address}</p>
      {/if}
      <p class="meaning">{t('save-log.meaning')}</p>
    </div>
  </div>
  {#snippet buttons()}
    <button id="save-log" onclick={saveLog}>{t('save-log')}</button>
    <button id="about" class="quiet" onclick={() => session.open('about')}>{t('about')}</button>
  {/snippet}
</Dialog>

<style>
  .parts {
    display: grid;
    grid-template-columns: minmax(0, 2fr) minmax(0, 1fr);
    gap: 28px;
    outline: none;
  }
  .parts > div {
    display: grid;
    align-content: start;
    gap: 14px;
  }
  .topics dt {
    font-weight: 600;
  }
  .topics dd {
    margin: 0 0 9px;
    color: var(--muted);
    font-size: 13px;
  }
  .keys {
    display: grid;
    grid-template-columns: 1fr auto;
    gap: 6px 10px;
    padding: 12px 14px;
    border-radius: 10px;
    background: var(--sunken);
    font-size: 13px;
  }
  .keys dd {
    margin: 0;
    color: var(--muted);
    text-align: right;
    white-space: nowrap;
  }
  kbd {
    font: inherit;
  }
</style>
