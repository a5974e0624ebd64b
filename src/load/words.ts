import type { LoadRequest } from '../bindings';
import { t } from '../i18n.svelte';
import { hasFailed } from './rows';

/** How a request ended, in a word or two. */
export function resultOf({ outcome, status, served }: LoadRequest): string {
  if (outcome !== 'answered') return t(`ending-${outcome}`);
  return served === 'network' ? String(status ?? '') : t(`served-${served}`);
}

export function describe(request: LoadRequest): string {
  const failure = hasFailed(request) ? `failed ${t('ending-failed')}` : '';
  return `${t(`kind-${request.kind}`)} ${resultOf(request)} ${failure}`;
}
