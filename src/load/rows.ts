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

export const ORDERS = {
  start: () => 0,
  took: (a, b) => b.end_ms - b.start_ms - (a.end_ms - a.start_ms),
  size: (a, b) => (b.wire_bytes ?? 0) - (a.wire_bytes ?? 0),
  host: (a, b) => a.host.localeCompare(b.host),
  name: (a, b) => fileName(a).localeCompare(fileName(b)),
} satisfies Record<string, (a: LoadRequest, b: LoadRequest) => number>;

export function sorted(rows: Row[], order: keyof typeof ORDERS): Row[] {
  return order === 'start' ? rows : [...rows].sort((a, b) => ORDERS[order](a.request, b.request));
}

/** At most `most` rows, in their order: the chain's, and then the first of the rest. */
export function forPaper(rows: Row[], most: number): Row[] {
  const isChain = ({ request }: Row) => request.role === 'chain';
  const kept = new Set([...rows.filter(isChain), ...rows.filter((row) => !isChain(row))].slice(0, most));
  return rows.filter((row) => kept.has(row));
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
