<script lang="ts">
  import { onMount } from 'svelte';
  import logo from '../static/icon.svg';
  import type { Backend } from './backend/backend';
  import type { Language } from './bindings';
  import { afterPaint } from './frames';
  import { language, LANGUAGE_NAMES, speak, t } from './i18n.svelte';
  import ToneIcon from './report/ToneIcon.svelte';
  import { Session } from './state/session.svelte';
  import AddressForm from './window/AddressForm.svelte';
  import AskedCard from './window/AskedCard.svelte';
  import HistoryDialog from './window/HistoryDialog.svelte';
  import './window/labels';
  import LivePageView from './window/LivePageView.svelte';
  import LiveView from './window/LiveView.svelte';
  import { rehearse } from './window/rehearsal';
  import RequestDialog from './window/RequestDialog.svelte';
  import Result from './window/Result.svelte';
  import SitesDialog from './window/SitesDialog.svelte';
  import WatchView from './window/WatchView.svelte';
  import Welcome from './window/Welcome.svelte';

  let { backend }: { backend: Backend } = $props();

  const session = $derived(new Session(backend));
  const busy = $derived(session.activity !== null);
  let dialog: 'history' | 'request' | null = $state(null);

  onMount(async () => {
    const chosen = LANGUAGE_NAMES.find(([code]) => code === localStorage.getItem('language'));
    speak(chosen?.[0] ?? (await backend.systemLanguage()));
    await backend.onOpened((opened) => void session.receive(opened));
    afterPaint(rehearse);
  });

  async function switchTo(next: Language): Promise<void> {
    speak(next);
    localStorage.setItem('language', next);
    await session.revise(() => backend.reword());
  }
</script>

<svelte:window onkeydown={(event) => event.key === 'Escape' && session.cancel()} />

<header>
  <h1><img src={logo} alt="" width="26" height="26" />Burstscope</h1>
  <nav>
    <button id="just-me" disabled={busy} onclick={() => session.checkConnection()}>{t('just-me')}</button>
    <button class="quiet" disabled={busy} onclick={() => session.chooseFiles()}>{t('open-files')}</button>
    <button id="history" class="quiet" disabled={busy} onclick={() => (dialog = 'history')}>
      {t('history')}
    </button>
    <button id="ask" class="quiet" disabled={busy} onclick={() => (dialog = 'request')}>
      {t('ask-someone')}
    </button>
    <select
      id="language"
      aria-label={t('language')}
      disabled={busy}
      value={language()}
      onchange={(event) => switchTo(event.currentTarget.value as Language)}
    >
      {#each LANGUAGE_NAMES as [code, name] (code)}<option value={code} lang={code}>{name}</option>{/each}
    </select>
  </nav>
</header>

<main>
  <AddressForm {session} />
  {#if session.problem}
    <div class="card problem" role="alert">
      <ToneIcon tone="failed" />
      <p><b>{session.problem.title}</b><br />{session.problem.advice}</p>
      <button class="quiet" onclick={() => (session.problem = null)}>{t('close')}</button>
    </div>
  {/if}
  {#if session.activity?.kind === 'testing'}
    <LiveView {...session.activity} />
  {:else if session.activity?.kind === 'browsing'}
    <LivePageView {session} names={session.activity.names} live={session.activity.live} />
  {:else if session.activity?.kind === 'experimenting'}
    <label class="card" aria-live="polite">
      <b>{t('experiments')}: {session.activity.title}</b><br />{t('experimenting.budget')}<progress
      ></progress>
    </label>
  {:else if session.activity?.kind === 'reading'}
    <label class="card">{t('reading')}<progress value={session.activity.fraction}></progress></label>
  {:else if session.asked}
    <AskedCard {session} />
  {:else if session.watched}
    <WatchView {...session.watched} />
  {:else if session.shown}
    <Result {session} shown={session.shown} />
  {:else}
    <Welcome {session} />
  {/if}
</main>
<p id="notice" role="status">
  {#if session.notice}<button onclick={() => (session.notice = '')}>{session.notice}</button>{/if}
</p>

{#if session.naming}<SitesDialog {session} sites={session.naming} />{/if}
{#if dialog === 'history'}<HistoryDialog {session} onclose={() => (dialog = null)} />{/if}
{#if dialog === 'request'}<RequestDialog {session} onclose={() => (dialog = null)} />{/if}

<style>
  header,
  nav,
  h1 {
    display: flex;
    align-items: center;
    gap: 8px;
  }
  header {
    justify-content: space-between;
    padding: 9px 24px;
    border-bottom: 1px solid var(--border);
    background: var(--surface);
  }
  h1 {
    margin: 0;
    font-size: 17px;
  }
  select {
    padding: 4px 8px;
  }
  .problem {
    display: flex;
    align-items: center;
    gap: 12px;
  }
  .problem p {
    flex: 1;
    margin: 0;
  }
  progress {
    display: block;
    width: 100%;
  }
  #notice {
    position: fixed;
    right: 20px;
    bottom: 4px;
    max-width: 60%;
  }
  #notice button {
    background: var(--text);
    color: var(--surface);
  }
</style>
