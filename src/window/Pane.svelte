<!-- Beside the sidebar: the addresses, and under them whatever the window is doing or showing. -->
<script lang="ts">
  import { t } from '../i18n.svelte';
  import { needsUser } from '../state/activity';
  import { getSession } from '../state/session.svelte';
  import AddressBar from './AddressBar.svelte';
  import AskedCard from './AskedCard.svelte';
  import IconButton from './controls/IconButton.svelte';
  import GroupResult from './GroupResult.svelte';
  import EarlyAnswer from './live/EarlyAnswer.svelte';
  import LivePageView from './live/LivePageView.svelte';
  import LiveView from './live/LiveView.svelte';
  import WatchView from './live/WatchView.svelte';
  import ProblemBar from './ProblemBar.svelte';
  import Result from './Result.svelte';
  import Welcome from './Welcome.svelte';

  const session = getSession();
  const { activity, early } = $derived(session.job);
  /** Reading a file and running experiments leave the screen as it is. */
  const isLive = $derived(
    ['testing', 'browsing', 'watching'].includes(activity?.kind ?? '') || early !== null,
  );
  const isAsked = $derived(session.isAsked && !isLive);
  const isWelcome = $derived(
    !isLive && !isAsked && !session.shown && !session.endedWatch && !session.group.text,
  );
  const subject = $derived(isLive || session.shown?.report.created);
  let main: HTMLElement;

  $effect(() => {
    void subject;
    main.scrollTop = 0;
  });
</script>

<main bind:this={main} class={{ welcome: isWelcome || isAsked }}>
  <span class="unfold">
    <IconButton id="unfold" icon="list" label={t('history')} onclick={() => (session.isSidebarOpen = true)} />
  </span>
  <div class="column">
    {#if isWelcome}
      <h2>{t('welcome')}</h2>
      <p class="lead">{t('welcome.text')}</p>
    {/if}
    <AddressBar isLarge={isWelcome} hidden={isAsked} />
    {#if !session.dialog}<ProblemBar />{/if}
    {#if activity && early}
      <EarlyAnswer {early} {activity} />
    {:else if activity?.kind === 'testing'}
      <LiveView {...activity} />
    {:else if activity?.kind === 'browsing'}
      <LivePageView names={activity.names} live={activity.live} judged={activity.judged} />
    {:else if activity?.kind === 'watching' && activity.live && needsUser(activity.live)}
      <LivePageView names={activity.names} live={activity.live} />
    {:else if activity?.kind === 'watching'}
      <WatchView names={activity.names} samples={activity.samples} live={activity.live} />
    {:else if session.endedWatch}
      <WatchView names={session.endedWatch.names} samples={session.endedWatch.samples} hasEnded />
    {:else if isAsked}
      <AskedCard />
    {:else if session.shown}
      <Result shown={session.shown} />
    {:else if isWelcome}
      <Welcome />
    {/if}
    <!-- It keeps its order while a row's report is open. -->
    {#if session.group.text}
      <div hidden={isLive || Boolean(session.shown ?? session.endedWatch)}>
        <GroupResult text={session.group.text} />
      </div>
    {/if}
  </div>
</main>

<style>
  main {
    position: relative;
    display: flex;
    flex: 1;
    flex-direction: column;
    min-width: 0;
    max-width: none;
    margin: 0;
    padding: 14px 28px 0;
    overflow-y: auto;
    background: var(--surface);
  }
  .column {
    display: grid;
    grid-template-columns: minmax(0, 1fr);
    gap: 14px;
    width: 100%;
    max-width: 1240px;
    margin: 0 auto;
    padding-bottom: 24px;
  }
  .welcome .column {
    max-width: 780px;
    margin: auto;
  }
  h2 {
    margin: 0;
    font-size: 30px;
    letter-spacing: -0.02em;
    line-height: 1.2;
    text-align: center;
  }
  .lead {
    margin: -4px 0 10px;
    color: var(--muted);
    font-size: 16px;
    text-align: center;
  }
  .unfold {
    display: none;
  }
  @media (max-width: 900px) {
    main {
      padding: 14px 16px 0 48px;
    }
    h2 {
      font-size: 25px;
    }
    .unfold {
      position: fixed;
      top: 17px;
      left: 8px;
      display: block;
    }
  }
</style>
