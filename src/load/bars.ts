// Where things lie on a waterfall's time axis.
import type { Load, LoadRequest, Step, StepKind } from '../bindings';

export type Range = readonly [number, number];

export interface Piece {
  kind: StepKind;
  from: number;
  to: number;
}

/** Narrower than a pixel on any screen. */
const TOO_NARROW = 0.001;
/** As in the analysis: a smaller body goes into the socket's buffer at once, so its sending is part of the wait. */
const LARGE_BODY = 64_000;

export function percent(at: number, [from, to]: Range): number {
  return (Math.min(Math.max(at - from, 0), to - from) / (to - from)) * 100;
}

/** A request's phases, end to end. */
export function piecesOf(request: LoadRequest): Piece[] {
  const { phases, status, outcome, start_ms, end_ms } = request;
  const isSilent = status === null && outcome !== 'answered';
  const stated: [StepKind, number | null][] = isSilent
    ? [
        ['queue', phases.queued_ms],
        ['proxy', phases.proxy_ms],
        ['dns', phases.dns_ms],
      ]
    : [
        ['queue', (phases.queued_ms ?? 0) + (phases.stalled_ms ?? 0)],
        ['proxy', phases.proxy_ms],
        ['dns', phases.dns_ms],
        ['connect', phases.connect_ms],
        ['tls', phases.tls_ms],
        [(request.sent_bytes ?? 0) >= LARGE_BODY ? 'send' : 'wait', phases.send_ms],
        ['wait', phases.wait_ms],
      ];
  const rest = !isSilent ? 'receive' : outcome === 'unfinished' ? 'wait' : 'failing';
  const pieces: Piece[] = [];
  let from = start_ms;
  for (const [kind, ms] of [...stated, [rest, Infinity] as const]) {
    const to = Math.min(from + (ms ?? 0), end_ms);
    const last = pieces.at(-1);
    if (last?.kind === kind) last.to = to;
    else if (to > from) pieces.push({ kind, from, to });
    from = to;
  }
  return pieces.length > 0 ? pieces : [{ kind: rest, from, to: from }];
}

/** The pieces that show in a range, with those too narrow to see joined to their neighbours. */
export function visible(pieces: Piece[], [from, to]: Range): Piece[] {
  const least = (to - from) * TOO_NARROW;
  const shown: Piece[] = [];
  for (const piece of pieces.filter((piece) => piece.to >= from && piece.from <= to)) {
    const last = shown[shown.length - 1];
    const touches = last !== undefined && piece.from - last.to <= least;
    if (touches && (last.kind === piece.kind || piece.to - last.from < least)) last.to = piece.to;
    else shown.push({ ...piece });
  }
  return shown;
}

/** The chain's steps by their host. The browser's own are under the empty name. */
export function chainByHost(load: Load): Map<string, Piece[]> {
  const hostOf = ({ kind, request }: Step) =>
    kind === 'browser' || request === null ? '' : (load.requests[request]?.host ?? '');
  const hosts = new Map<string, Piece[]>();
  for (const step of load.chain) {
    const pieces = hosts.get(hostOf(step)) ?? [];
    pieces.push({ kind: step.kind, from: step.start_ms, to: step.end_ms });
    hosts.set(hostOf(step), pieces);
  }
  return hosts;
}

/** Round times, no more than `most` of them. */
export function ticks([from, to]: Range, most: number): number[] {
  const rough = (to - from) / most;
  const power = 10 ** Math.floor(Math.log10(rough));
  const step = power * ([1, 2, 5].find((factor) => factor * power >= rough) ?? 10);
  const first = Math.ceil(from / step);
  return Array.from({ length: Math.floor(to / step) - first + 1 }, (_, index) => (first + index) * step);
}
