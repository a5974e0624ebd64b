<script lang="ts">
  import type { Explanation, Report } from './bindings';
  import { t } from './i18n.svelte';
  import ReportView from './report/ReportView.svelte';

  let { report, explanation }: { report: Report; explanation: Explanation } = $props();

  function download(png: Blob): void {
    const href = URL.createObjectURL(png);
    Object.assign(document.createElement('a'), { href, download: 'chart.png' }).click();
    URL.revokeObjectURL(href);
  }
</script>

<main>
  <header>
    <h1>{t('report-title')}</h1>
    <p class="meaning">
      {report.created} · Burstscope {report.version}
      {#if report.ticket}· {t('heading-ticket')}: {report.ticket}{/if}
      {#if report.redacted}· {t('is-redacted')}{/if}
    </p>
    {#if report.note}<p class="note">{t('heading-note')}: {report.note}</p>{/if}
  </header>
  <ReportView {report} {explanation} unfolded savePicture={download} />
</main>

<style>
  h1 {
    margin: 14px 0 0;
    font-size: 20px;
  }
  p {
    margin: 2px 0;
  }
  .note {
    white-space: pre-wrap;
  }
</style>
