<!-- What the screen showed, from the start until the content was drawn. -->
<script lang="ts">
  import type { Side } from '../bindings';
  import { t } from '../i18n.svelte';
  import { duration } from '../units';

  let { side }: { side: Side } = $props();

  const pictures = $derived(side.load?.pictures ?? []);
  const screen = $derived(side.load?.screen);
  const isNotSignedIn = $derived(
    screen?.offers_sign_in && !side.caveats.some(({ kind }) => kind === 'signed_in'),
  );

  /** The last picture is of the content only if it was taken once that was there. */
  function captionOf(at: number, index: number): string {
    const isLast = index === pictures.length - 1;
    if (isLast && screen?.content_ms === null)
      return t('pictures.never', { time: duration(screen.watched_ms) });
    if (index === 0 && at === 0) return t(side.load?.is_action ? 'pictures.before' : 'pictures.start');
    const isDrawn = isLast && at >= (screen?.content_ms ?? Infinity) - 1;
    return isDrawn ? t('pictures.drawn', { time: duration(at) }) : duration(at);
  }
</script>

<ol class="pictures">
  {#each pictures as { at_ms, jpeg }, index (index)}
    {const caption = $derived(captionOf(at_ms, index))}
    <li>
      <img src="data:image/jpeg;base64,{jpeg}" alt={t('pictures.picture', { caption })} />
      <span>
        {caption}
        {#if isNotSignedIn && index === pictures.length - 1}<b class="chip">
            {t('pictures.not-signed-in')}
          </b>{/if}
      </span>
    </li>
  {/each}
</ol>

<style>
  ol {
    display: grid;
    grid-template-columns: repeat(auto-fill, minmax(150px, 196px));
    gap: 8px 10px;
    margin: 0;
    padding: 0;
    break-inside: avoid;
    color: var(--muted);
    font-size: 13px;
    list-style: none;
  }
  :global(.narrow) ol {
    grid-template-columns: repeat(auto-fill, minmax(140px, 1fr));
  }
  img {
    display: block;
    width: 100%;
    aspect-ratio: 2.1;
    margin-bottom: 2px;
    border: 1px solid var(--border);
    border-radius: 6px;
    background: var(--sunken);
    object-fit: cover;
    object-position: top;
  }
  li:last-child span {
    color: var(--text);
    font-weight: 600;
  }
  .chip {
    margin-left: 4px;
    border-color: var(--unsure);
    color: var(--unsure);
  }
</style>
