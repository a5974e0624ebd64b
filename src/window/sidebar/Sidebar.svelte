<script lang="ts">
  import logo from '../../../static/icon.svg';
  import { t } from '../../i18n.svelte';
  import { obey } from '../../state/commands';
  import { getSession } from '../../state/session.svelte';
  import Icon from '../controls/Icon.svelte';
  import IconButton from '../controls/IconButton.svelte';
  import Menu from '../controls/Menu.svelte';
  import { toolsOf } from '../tools';
  import HistoryList from './HistoryList.svelte';

  const session = getSession();
  const disabled = $derived(session.job.isBusy);
  const sites = $derived({
    id: 'name-sites',
    label: t('just-me.choose'),
    icon: 'list' as const,
    run: () => session.open('sites'),
  });

  // The drawer makes way for whatever is started from it.
  $effect(() => {
    if (disabled) session.isSidebarOpen = false;
  });
</script>

{#if session.isSidebarOpen}
  <div class="beside" role="presentation" onclick={() => (session.isSidebarOpen = false)}></div>
{/if}
<nav aria-label={t('history')} class={{ unfolded: session.isSidebarOpen }}>
  <header>
    <h1><img src={logo} alt="" width="24" height="24" />Burstscope</h1>
    <span class="fold">
      <IconButton icon="close" label={t('close')} onclick={() => (session.isSidebarOpen = false)} />
    </span>
  </header>
  <button id="new-test" class="with-icon" {disabled} onclick={() => obey(session, 'new_test')}>
    <Icon name="plus" />{t('new-test')}
  </button>
  <HistoryList />
  <footer>
    <Menu id="tools" steps={[...toolsOf(session), sites]} opens="up" {disabled}>
      <Icon name="tools" />{t('tools')}
    </Menu>
    <IconButton
      id="settings"
      icon="settings"
      label={t('settings')}
      {disabled}
      onclick={() => session.open('settings')}
    />
    <IconButton id="help" icon="help" label={t('help')} onclick={() => session.open('help')} />
  </footer>
</nav>

<style>
  nav {
    display: flex;
    flex: none;
    flex-direction: column;
    width: 248px;
    border-right: 1px solid var(--border);
    background: var(--page);
  }
  header,
  h1,
  footer {
    display: flex;
    align-items: center;
  }
  header {
    justify-content: space-between;
    height: 56px;
    padding: 4px 12px 0 20px;
  }
  h1 {
    gap: 9px;
    margin: 0;
    font-size: 16px;
  }
  #new-test {
    margin: 0 12px 8px;
    padding: 6px 9px;
    border-color: var(--border);
    font-weight: 600;
  }
  footer {
    padding: 6px 10px;
    border-top: 1px solid var(--border);
  }
  footer > :global(:first-child) {
    margin-right: auto;
  }
  .fold,
  .beside {
    display: none;
  }
  @media (max-width: 900px) {
    nav {
      position: fixed;
      inset: 0 auto 0 0;
      z-index: 6;
      box-shadow: 0 0 40px rgb(10 16 28 / 35%);
    }
    .beside {
      position: fixed;
      inset: 0;
      z-index: 6;
      display: block;
    }
    nav:not(.unfolded) {
      display: none;
    }
    .fold {
      display: block;
    }
  }
</style>
