<script lang="ts">
  import type { Explanation, Report } from './bindings';
  import { t } from './i18n.svelte';
  import ReportView from './report/ReportView.svelte';

  let { report, explanation }: { report: Report; explanation: Explanation } = $props();

  function download(png: Blob): void {
    const href = URL.createObjectURL(png);
    const site = explanation.sides[explanation.answer.side]?.site ?? 'chart';
    Object.assign(document.createElement('a'), { href, download: `${site}.png` }).click();
    URL.revokeObjectURL(href);
  }
</script>

<main>
  <h1 class="meaning">
    {t('report-title')}{#if report.ticket}&nbsp;· {t('heading-ticket')} {report.ticket}{/if}
  </h1>
  <ReportView {report} {explanation} isExported savePicture={download} />
  <p class="meaning">
    Burstscope {report.version}{#if report.redacted}&nbsp;· {t('is-redacted')}{/if}
  </p>
</main>

<style>
  h1 {
    margin: 0 0 -6px;
  }
</style>
