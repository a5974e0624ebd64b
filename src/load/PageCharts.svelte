<!-- What the browser's own connections carried. One page has both charts in a row, and two have a column each. -->
<script lang="ts">
  import type { Side } from '../bindings';
  import ChartRow from '../charts/ChartRow.svelte';
  import { pictureOf } from '../charts/picture';
  import ZoomBar from '../charts/ZoomBar.svelte';
  import { t } from '../i18n.svelte';

  let { sides }: { sides: Side[] } = $props();

  const pictures = $derived(sides.map(pictureOf));
</script>

<div id="page-charts" class={{ columns: sides.length === 1 }}>
  <ChartRow name="speed" {pictures} meaning={t('page-charts.speed')} />
  <ChartRow name="bursts" {pictures} meaning={t('page-charts.bursts')} />
</div>
<ZoomBar />
