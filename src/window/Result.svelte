<!-- A report in the window, with what can be done next. -->
<script lang="ts">
  import type { Shown } from '../bindings';
  import { t } from '../i18n.svelte';
  import ReportView from '../report/ReportView.svelte';
  import { getSession } from '../state/session.svelte';
  import { confirmations, stepsOf, testableSides } from '../state/steps';
  import ConnectionPicker from './ConnectionPicker.svelte';
  import Icon from './controls/Icon.svelte';
  import Menu from './controls/Menu.svelte';

  let { shown }: { shown: Shown } = $props();

  const session = getSession();
  const { backend, job, messages, opening, testing } = session;
  const { report, explanation } = $derived(shown);
  const identity = $derived(
    JSON.stringify([shown.id, report.created, report.sides.map((side) => side.source)]),
  );
  const { main, further, rest } = $derived(stepsOf(session, shown));
  const about = $derived(
    explanation.about.map(({ label, value }) => t('labelled', { label, value })).join(' · '),
  );
  const testable = $derived(testableSides(session));

  // A screen reader reads the answer as soon as there is one.
  $effect(() => {
    void identity;
    document.getElementById('headline')?.focus({ preventScroll: true });
  });
</script>

{#snippet steps()}
  <div class="buttons no-print">
    {#each further as { id, label, run } (id)}
      <button id="advised-{id}" disabled={job.isBusy} onclick={run}>{label}</button>
    {/each}
  </div>
{/snippet}

{#snippet experiments()}
  <div class="buttons">
    {#each confirmations(session) as { id, label, run } (id)}
      <button id="run-{id}" disabled={job.isBusy} onclick={run}>{label}</button>
    {/each}
    <button id="choose-experiments" disabled={job.isBusy} onclick={() => session.open('experiments')}>
      {t('experimenting.choose')}
    </button>
  </div>
  <p class="meaning">{t('experimenting.budget')}</p>
{/snippet}

{#snippet pictureChoice()}
  <span class="meaning">
    {t(shown.keeps_pictures ? 'keep-pictures.kept' : 'keep-pictures.in-memory')}
    {#if shown.id}
      <button
        id="keep-pictures"
        class="quiet"
        disabled={job.isBusy}
        onclick={() => session.revise(() => backend.keepPictures(!shown.keeps_pictures))}
      >
        {t(shown.keeps_pictures ? 'keep-pictures.remove' : 'keep-pictures')}
      </button>
    {/if}
  </span>
{/snippet}

{#if session.isExample}
  <p id="is-example" class="meaning"><span class="chip">{t('is-example')}</span> {t('is-example.meaning')}</p>
{:else}
  <p id="annotation" class="meaning">
    {#if session.group.text}
      <button
        id="back"
        class="quiet"
        disabled={job.isBusy}
        onclick={() => session.group.show(session.group.text)}
      >
        ← {t('who-else')}
      </button>
    {/if}
    <span class="one-line" title={about}>{about}</span>
    <button id="edit-note" class="quiet" disabled={job.isBusy} onclick={() => session.open('note')}>
      {t('add-note.short')}
    </button>
  </p>
{/if}
{#if opening.captures.some((capture) => capture.connections.length > 1)}
  <div class="fields">
    {#each opening.captures as capture, side (side)}<ConnectionPicker {capture} {side} />{/each}
  </div>
{/if}

{#key identity}
  <div>
    <ReportView
      {report}
      {explanation}
      {steps}
      savePicture={(png) => messages.save(() => backend.savePicture(png))}
      testFile={session.isExample ? undefined : (url) => testing.testFile(url)}
      pickPage={opening.captures.length > 0
        ? (side, page) => opening.chooseConnection(side, page)
        : undefined}
      {pictureChoice}
      experiments={testable.length > 0 ? experiments : undefined}
    >
      <div class="action">
        {#if main}<button id={main.id} class="primary" disabled={job.isBusy} onclick={main.run}>
            {main.label}
          </button>{/if}
        <Menu id="more" steps={rest} disabled={job.isBusy}>{t('more')}<Icon name="down" size={16} /></Menu>
      </div>
    </ReportView>
  </div>
{/key}

<style>
  #is-example,
  #annotation {
    display: flex;
    align-items: center;
    gap: 8px;
    height: 26px;
    margin: -8px 0 -10px;
  }
  #keep-pictures {
    padding-block: 0;
  }
  #back,
  #edit-note {
    flex: none;
  }
  .action {
    display: flex;
    align-items: center;
    gap: 6px;
  }
  .primary {
    min-height: 40px;
    padding: 6px 18px;
    line-height: 1.25;
  }
</style>
