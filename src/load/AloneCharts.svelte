<!-- The bursts of the request that was fetched by itself, on a time axis of their own. -->
<script lang="ts">
  import type { Side } from '../bindings';
  import ChartRow from '../charts/ChartRow.svelte';
  import { pictureOf } from '../charts/picture';
  import ZoomBar from '../charts/ZoomBar.svelte';
  import { t } from '../i18n.svelte';
  import { setViewport, Viewport, type Captions } from '../state/viewport.svelte';

  let { alone, captions }: { alone: Side; captions: Captions | undefined } = $props();

  const own = (): string[] => [alone.source.name];
  setViewport(
    new Viewport(() => alone.phases.total_ms * 1.04, {
      save: (png) => captions?.save(png),
      names: own,
      sources: own,
      when: () => captions?.when() ?? '',
    }),
  );
</script>

<h3>{t('waterfall-alone')} <span class="meaning">{alone.source.name}</span></h3>
<ChartRow name="bursts" pictures={[pictureOf(alone)]} />
<ZoomBar />
