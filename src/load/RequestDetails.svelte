<script lang="ts">
  import type { Fact, Load, LoadRequest } from '../bindings';
  import { t } from '../i18n.svelte';
  import Facts from '../report/Facts.svelte';
  import { duration, size } from '../units';
  import { piecesOf } from './bars';
  import { resultOf } from './words';

  let { load, request, close }: { load: Load; request: LoadRequest; close: () => void } = $props();

  function known(rows: [string, string | null | undefined][]): Fact[] {
    return rows.flatMap(([label, value]) => (value ? [{ label, value, meaning: null }] : []));
  }

  function sizeOf({ wire_bytes: wire, content_bytes: content }: LoadRequest): string | null {
    if (wire && content && content > wire)
      return t('request-unpacked', { wire: size(wire), content: size(content) });
    const bytes = wire ?? content;
    return bytes ? size(bytes) : null;
  }

  // A live load is replaced with every picture, which must not pull the screen back each time.
  const address = $derived(request.url);

  /** It stands under a list that may end below the screen. */
  function reveal(details: HTMLElement): void {
    void address;
    details.scrollIntoView({ block: 'nearest' });
  }

  const joined = (...parts: (string | null)[]) => parts.filter(Boolean).join(' · ');
  const what = $derived(
    known([
      [t('request-result'), joined(resultOf(request), request.error)],
      [t('request-type'), joined(t(`kind-${request.kind}`), request.media_type)],
      [t('request-size'), sizeOf(request)],
      [t('request-asked-by'), load.requests[request.initiator?.request ?? -1]?.url],
      [t('request-priority'), request.priority && t(`priority-${request.priority}`)],
      [t('fact-server'), joined(request.server, request.version)],
      ...request.headers.map(({ name, value }): [string, string] => [name, value]),
    ]),
  );
  const when = $derived(
    known([
      [t('request-started'), duration(request.start_ms)],
      ...piecesOf(request).map(({ kind, from, to }): [string, string] => [
        t(`step-${kind}`),
        duration(to - from),
      ]),
      [t('heading-total'), duration(request.end_ms - request.start_ms)],
    ]),
  );
</script>

<div class="details" role="group" aria-label={t('waterfall-request')} {@attach reveal}>
  <div class="head">
    <p>
      <b>{request.method} {request.url}</b>
      <span class="meaning">{t(`role-${request.role}`)}</span>
    </p>
    <button class="quiet no-print" aria-label={t('waterfall-close')} onclick={close}>✕</button>
  </div>
  <div class="columns"><Facts facts={what} /><Facts facts={when} /></div>
</div>

<style>
  .details {
    margin-top: 10px;
    padding: 10px 14px;
    border: 1px solid var(--border);
    border-radius: 10px;
    break-inside: avoid;
  }
  .head {
    display: flex;
    justify-content: space-between;
    align-items: start;
    gap: 12px;
  }
  p {
    margin: 0 0 8px;
  }
  b {
    display: block;
  }
</style>
