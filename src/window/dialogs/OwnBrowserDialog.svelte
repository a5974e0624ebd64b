<!-- Where our browser cannot get in: three steps that record the slow page in the user's own. -->
<script lang="ts">
  import { t } from '../../i18n.svelte';
  import { getSession } from '../../state/session.svelte';
  import CopyButton from '../controls/CopyButton.svelte';
  import BrowserSketch, { type Sketch } from './BrowserSketch.svelte';
  import Dialog from './Dialog.svelte';

  const { form, opening } = getSession();

  const BROWSERS = ['Edge', 'Chrome', 'Firefox', 'Safari'] as const;
  const LOG_PAGES: Record<string, string> = { Edge: 'edge://net-export', Chrome: 'chrome://net-export' };
  const isMac = navigator.userAgent.includes('Mac');
  let browser: string = $state(navigator.userAgent.includes('Windows') ? 'Edge' : 'Chrome');

  const logPage = $derived(LOG_PAGES[browser]);
  const key = $derived(`own-browser-${logPage ? 'log' : browser.toLowerCase()}`);
  const site = $derived(form.names[0] ?? '');
  const sketches: Sketch[] = $derived(
    logPage
      ? [
          { address: logPage, button: 'Start Logging To Disk' },
          { address: site, isSecondTab: true },
          { address: logPage, button: 'Stop Logging' },
        ]
      : [
          { address: site, tool: t('own-browser.network') },
          { address: site, tool: t('own-browser.network'), isLoading: true },
          { address: site, tool: t('own-browser.network'), button: t(`${key}.button`) },
        ],
  );
</script>

<Dialog title={t('own-browser')} isWide>
  <p>{t('own-browser.text')}</p>
  <div class="buttons" role="radiogroup" aria-labelledby="which-browser">
    <b id="which-browser">{t('own-browser.which')}</b>
    {#each BROWSERS as name (name)}
      <label class="check">
        <input id="own-{name}" type="radio" value={name} bind:group={browser} />{name}
      </label>
    {/each}
  </div>
  <ol id="own-steps">
    {#each sketches as sketch, index (index)}
      <li>
        <BrowserSketch {...sketch} />
        <p>
          <b>{index + 1}.</b>
          {t(`${key}.step-${index + 1}`, { page: logPage ?? '', keys: isMac ? '⌥⌘I' : 'F12' })}
        </p>
      </li>
    {/each}
  </ol>
  <p class="meaning">{t('own-browser.private')}</p>
  {#snippet buttons()}
    <button id="open-recording" class="primary" onclick={() => opening.chooseFiles()}>
      {t('own-browser.open')}
    </button>
    {#if logPage}<CopyButton text={logPage} label={t('own-browser.copy', { page: logPage })} />{/if}
  {/snippet}
</Dialog>

<style>
  [role='radiogroup'] {
    gap: 4px 18px;
  }
  .check {
    gap: 3px;
  }
  ol {
    display: grid;
    grid-template-columns: repeat(auto-fit, minmax(180px, 1fr));
    gap: 16px;
    padding: 0;
    list-style: none;
  }
</style>
