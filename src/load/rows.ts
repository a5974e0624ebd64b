// Which requests a waterfall lists, and what it calls them.
import type { Load, LoadRequest } from '../bindings';

export interface Row {
  /** Its place among the load's requests. */
  index: number;
  request: LoadRequest;
}

export interface Filter {
  text: string;
  host: string | null;
  onlyChain: boolean;
}

export function rowsOf(load: Load): Row[] {
  return load.requests
    .map((request, index) => ({ index, request }))
    .filter(({ request }) => request.role !== 'other_page');
}

/** Every word must be found in the address, or in what `describe` says of the request. */
export function filtered(rows: Row[], filter: Filter, describe: (request: LoadRequest) => string): Row[] {
  const words = filter.text.toLowerCase().split(/\s+/).filter(Boolean);
  const hasWords = (request: LoadRequest) => {
    const text = `${request.method} ${request.url} ${request.kind} ${describe(request)}`.toLowerCase();
    return words.every((word) => text.includes(word));
  };
  return rows.filter(
    ({ request }) =>
      (filter.host === null || request.host === filter.host) &&
      (!filter.onlyChain || request.role === 'chain') &&
      (words.length === 0 || hasWords(request)),
  );
}

/** At most `most` rows, in their order: the chain's, and then the first of the rest. */
export function forPaper(rows: Row[], most: number): Row[] {
  const isChain = ({ request }: Row) => request.role === 'chain';
  const kept = [...rows.filter(isChain), ...rows.filter((row) => !isChain(row))].slice(0, most);
  return kept.sort((a, b) => a.index - b.index);
}

export function fileName({ url, host }: LoadRequest): string {
  if (host === '') return url;
  const segments = url.split('/').slice(3).filter(Boolean);
  // A number alone does not say what it counts.
  return segments.slice(/\/\d+$/.test(url) ? -2 : -1).join('/') || '/';
}

export function hasFailed({ outcome, status }: LoadRequest): boolean {
  return (outcome !== 'answered' && outcome !== 'unfinished') || (status ?? 0) >= 400;
}
