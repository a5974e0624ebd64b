<!-- A report in the window, with what can be done next. -->
<script lang="ts">
  import type { Shown } from '../bindings';
  import { t } from '../i18n.svelte';
  import ReportView from '../report/ReportView.svelte';
  import type { Session } from '../state/session.svelte';
  import { hasCaveat } from '../state/pages';
  import { letter } from '../units';
  import ConnectionPicker from './ConnectionPicker.svelte';
  import ExperimentDialog from './ExperimentDialog.svelte';
  import ExportDialog from './ExportDialog.svelte';
  import NoteDialog from './NoteDialog.svelte';

  let { session, shown }: { session: Session; shown: Shown } = $props();

  const { report, explanation } = $derived(shown);
  const backend = $derived(session.backend);
  const identity = $derived(
    JSON.stringify([shown.id, report.created, report.sides.map((side) => side.source)]),
  );
  // Two sites are not compared by files that we chose. An older report that does so can still show its pages.
  const paged = $derived(
    report.sides.find(
      ({ page, source }) => page?.companion && (report.sides.length === 1 || page.url !== source.name),
    ),
  );
  const isLoaded = $derived(
    report.options !== null && report.sides.some((side) => side.evidence === 'browser'),
  );
  const isAction = $derived(report.sides.some((side) => side.load?.is_action));
  const testable = $derived(
    explanation.sides.flatMap(({ name, error, tone }, side) =>
      report.options && !error && !report.sides[side]?.load
        ? [{ side, name, isHealthy: tone === 'good' }]
        : [],
    ),
  );
  let dialog: 'export' | 'note' | 'experiments' | null = $state(null);

  // A screen reader reads the answer as soon as there is one.
  $effect(() => {
    void identity;
    document.getElementById('headline')?.focus({ preventScroll: true });
  });
</script>

{#if session.isExample}<p class="meaning">{t('is-example')}</p>{/if}
{#if session.captures.some((capture) => capture.connections.length > 1)}<ConnectionPicker {session} />{/if}

{#key identity}
  <ReportView
    {report}
    {explanation}
    savePicture={(png) => session.save(() => backend.savePicture(png))}
    testFile={(url) => session.testFile(url)}
    pickPage={session.captures.length > 0 ? (side, page) => session.chooseConnection(side, page) : undefined}
  >
    {#if report.ticket || report.note}
      <p id="annotation" class="meaning">
        {[report.ticket && `${t('heading-ticket')}: ${report.ticket}`, report.note]
          .filter(Boolean)
          .join(' · ')}
      </p>
    {/if}
    <div class="buttons">
      {#if session.earlier}
        {#each report.sides.keys() as side (side)}
          <button id="before-{side}" class="primary" onclick={() => session.compareWithEarlier(side)}>
            {t('compare-before', { letter: letter(side) })}
          </button>
        {/each}
      {/if}
      <button id="export" class={{ primary: !session.earlier }} onclick={() => (dialog = 'export')}>
        {t('export')}
      </button>
      {#if report.options}<button id="again" onclick={() => session.runAgain()}>{t('run-again')}</button>{/if}
      {#if report.options && hasCaveat(report, 'only_document')}
        <button id="whole-page" onclick={() => session.runAgain('load')}>{t('load-whole-page')}</button>
      {/if}
      {#if isLoaded && !isAction}
        {#if !hasCaveat(report, 'signed_in')}
          <button id="sign-in" onclick={() => session.runAgain('sign_in')}>{t('sign-in-first')}</button>
        {/if}
        <button id="record" title={t('record-action.meaning')} onclick={() => session.runAgain('action')}>
          {t('record-action')}
        </button>
      {/if}
      {#each testable.filter(({ isHealthy }) => !isHealthy) as { side } (side)}
        <button
          id="confirm-{side}"
          title={t('experimenting.budget')}
          onclick={() => session.experiment(side, { confirm: true })}
        >
          {t('confirm')}{report.sides.length > 1 ? ` (${letter(side)})` : ''}
        </button>
      {/each}
      {#if testable.length > 0}<button onclick={() => (dialog = 'experiments')}>
          {t('experiments')}…
        </button>{/if}
      {#if session.captures.length === 1}<button onclick={() => session.addCapture()}>
          {t('add-capture')}
        </button>{/if}
      {#if paged}
        <button id="swap" onclick={() => session.revise(() => backend.swapPage())}>
          {t(paged.page?.url === paged.source.name ? 'show-file' : 'show-page')}
        </button>
      {/if}
      <button id="note" onclick={() => (dialog = 'note')}>{t('add-note')}</button>
    </div>
  </ReportView>
{/key}

{#if dialog === 'export'}<ExportDialog
    {session}
    hasPackets={shown.has_packets}
    onclose={() => (dialog = null)}
  />{/if}
{#if dialog === 'experiments'}<ExperimentDialog
    {session}
    sides={testable}
    onclose={() => (dialog = null)}
  />{/if}
{#if dialog === 'note'}<NoteDialog {session} {report} onclose={() => (dialog = null)} />{/if}

<style>
  p {
    margin: 0;
  }
  .buttons {
    margin-top: 14px;
  }
</style>
