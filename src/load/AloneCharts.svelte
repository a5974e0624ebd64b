<!-- The bursts of the request that was fetched by itself, on a time axis of their own. -->
<script lang="ts">
  import type { Side } from '../bindings';
  import ChartRow from '../charts/ChartRow.svelte';
  import { pictureOf } from '../charts/picture';
  import ZoomBar from '../charts/ZoomBar.svelte';
  import { t } from '../i18n.svelte';
  import { setViewport, Viewport } from '../state/viewport.svelte';

  let { alone, savePicture }: { alone: Side; savePicture: (png: Blob) => void } = $props();

  setViewport(
    new Viewport(
      () => alone.phases.total_ms * 1.04,
      (png) => savePicture(png),
    ),
  );
</script>

<h3>{t('waterfall-alone')} <span class="meaning">{alone.source.name}</span></h3>
<ChartRow name="bursts" pictures={[pictureOf(alone)]} />
<ZoomBar />
