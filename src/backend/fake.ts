// A backend that replays saved reports, so that the window can be tested and pictured in any browser.
import type {
  AddressFacts,
  Connection,
  Details,
  Entry,
  Example,
  Explanation,
  GroupText,
  Language,
  LiveSide,
  MenuItem,
  NextStep,
  Opened,
  Pair,
  Problem,
  Progress,
  Report,
  RequestLink,
  Shown,
  Side,
  StartUp,
} from '../bindings';
import { language } from '../i18n.svelte';
import type { Backend, OnProgress, Order } from './backend';

export interface Recording {
  report: Report;
  explanations: Record<Language, Explanation>;
}

export interface Script {
  /** By name. The samples are named as in `Example`. */
  recordings: Record<string, Recording>;
  /** The history at start-up. An id is a recording's name, which a number may follow. */
  kept: string[];
  /** What any several reports come to. */
  group: Record<Language, GroupText>;
  preset: Partial<StartUp>;
}

/** What a test sees of the backend, and its hold on what happens next. */
export interface Controls {
  calls: { name: keyof Backend; values: unknown[] }[];
  /** The recording that the next test gives, and what to change in its first side. */
  next: string;
  change: Partial<Side>;
  /** What the next test's answer advises, in place of the recording's own step. */
  step: NextStep | null;
  /** Whether a long call waits for `finish`. */
  holds: boolean;
  /** With a problem, the call ends in that. */
  finish(problem?: Problem): void;
  /** How an upload is refused unless it may replace a file. */
  occupied: Problem | null;
  /** Calls that never answer. */
  stalled: (keyof Backend)[];
  /** Calls that fail, by name. */
  failures: Partial<Record<keyof Backend, Problem>>;
  hasMailProgram: boolean;
  signIns: string[];
  /** Reports progress to the call that is under way. */
  tell: OnProgress;
  answerEarly(): void;
  choose(item: MenuItem): void;
  hand(opened: Opened[]): void;
}

const LINK = /burstscope:\/\/test\?([^\s>]*)/;

const CONNECTIONS: Connection[] = ['chat.test', 'site.test'].map((name, index) => ({
  number: index + 1,
  client: `10.0.0.2:${50000 + index}`,
  server: `192.0.2.${index + 1}:443`,
  name,
  start_ms: 0,
  duration_ms: 9000 / (index + 1),
  packets: 100,
  payload_bytes: 1e5,
  default: index === 0,
}));

/** A stand-in for the real parser, good for the tests' own addresses. */
function describe(text: string): AddressFacts {
  const facts = { shown: text, has_secret: false, origin: null, opens_once: false, is_link: LINK.test(text) };
  if (facts.is_link) return facts;
  const isPasted = /\b(curl|wget)\s/.test(text);
  const address = isPasted ? (/https?:[^\s']+/.exec(text)?.[0] ?? '') : text;
  const url = URL.parse(address.includes('://') ? address : `https://${address}`);
  if (!url) return isPasted ? { ...facts, shown: '', has_secret: true } : facts;
  const opens_once = url.searchParams.has('token');
  const has_secret = isPasted || opens_once || url.password !== '';
  const shown = has_secret ? url.origin + url.pathname : text;
  return { ...facts, shown, has_secret, origin: url.origin, opens_once };
}

function halfway(side: Side): LiveSide {
  const half = <T>(items: T[]): T[] => items.slice(0, Math.ceil(items.length / 2));
  const { throughput } = side.series;
  const bursts = half(side.bursts);
  return {
    stage: 'transfer',
    phases: { ...side.phases, transfer_ms: null, total_ms: bursts.at(-1)?.end_ms ?? 0 },
    rtt_ms: side.rtt_ms,
    received_bytes: bursts.reduce((sum, burst) => sum + burst.bytes, 0),
    expected_bytes: side.transfer?.bytes ?? null,
    throughput: { ...throughput, bytes: half(throughput.bytes) },
    bursts,
  };
}

/** Every side but the last has finished. */
function progressOf({ sides }: Report, count: number): Progress[] {
  return sides
    .slice(0, count)
    .map((result, side, all) =>
      side < all.length - 1
        ? { event: 'finished', side, result }
        : { event: 'running', side, live: halfway(result) },
    );
}

function withDetails(report: Report, { labels, name, location }: Details): Report {
  const sides = report.sides.map((side, index) => ({ ...side, label: labels[index] || undefined }));
  return {
    ...report,
    sides,
    ran_by: { name: name || null, location: location || null, utc_offset_minutes: 0 },
  };
}

export function fakeBackend({ recordings, kept, group, preset }: Script): {
  backend: Backend;
  controls: Controls;
} {
  const controls: Controls = {
    calls: [],
    next: 'download',
    change: {},
    step: null,
    holds: false,
    finish() {},
    occupied: null,
    stalled: [],
    failures: {},
    hasMailProgram: true,
    signIns: [],
    tell() {},
    answerEarly() {},
    choose() {},
    hand() {},
  };
  const history = new Map<string, Recording>();
  const deleted = new Map<string, Recording>();
  const pairs: Pair[] = [];
  let current: [string | null, Recording] | undefined;
  /** New tests follow the recordings by a minute each, whatever the clock says. */
  const latest = found(
    Object.values(recordings)
      .map(({ report }) => report.created)
      .sort()
      .at(-1),
  );
  let [made, sites] = [0, [] as string[]];

  function found<T>(value: T | undefined): T {
    if (value === undefined) throw new Error('The script has no such report');
    return value;
  }

  function show(id: string | null, recording: Recording): Shown {
    current = [id, recording];
    if (id) history.set(id, recording);
    const { report, explanations } = recording;
    const worded = explanations[language()];
    const explanation = {
      ...worded,
      answer: { ...worded.answer, step: controls.step ?? worded.answer.step },
    };
    return { id, report, explanation, has_packets: false, keeps_pictures: false, warning: null };
  }

  function keep(name: string, change: (report: Report) => Report): Shown {
    const { report, explanations } = found(recordings[name]);
    return show(`${name}-${++made}`, { report: change(report), explanations });
  }

  function revise(change: (report: Report) => Report): Shown {
    const [id, recording] = found(current);
    return show(id, { ...recording, report: change(recording.report) });
  }

  function entryOf([id, { report, explanations }]: [string, Recording]): Entry {
    const {
      answer: { headline, tone },
      sides,
    } = explanations[language()];
    const { created, ticket, note, ran_by = null } = report;
    const named = sides.map(({ name, total, title }, index) => {
      const { label, source, instead } = found(report.sides[index]);
      return { name: label ?? name, address: source.name, total: instead ? '' : total, title };
    });
    const own = pairs.filter(({ tests }) => tests.some(([test]) => test === id));
    return { id, created, headline, tone, ticket, note, ran_by, sides: named, pairs: own };
  }

  const held = (): Promise<void> =>
    new Promise((finish, fail) => {
      if (controls.holds) controls.finish = (problem) => (problem ? fail(problem) : finish());
      else finish();
    });

  async function test(
    { request, details }: Order,
    onProgress: OnProgress,
    change: Partial<Side> = {},
  ): Promise<Shown> {
    controls.tell = onProgress;
    progressOf(found(recordings[controls.next]).report, request.addresses.length).forEach(onProgress);
    await held();
    return keep(controls.next, (report) => ({
      ...withDetails(report, details),
      sides: withDetails(report, details).sides.map((side, index) =>
        index === 0 ? { ...side, ...change, ...controls.change } : side,
      ),
      created: new Date(Date.parse(latest) + made * 60_000 + 60_000).toISOString(),
      options: request.options,
      ticket: request.ticket,
      helpdesk: details.helpdesk ?? undefined,
    }));
  }

  for (const id of kept) history.set(id, found(recordings[id.replace(/-\d+$/, '')]));
  const file = async (): Promise<string> => '/home/ann/Downloads/site.test-2026-01-05-INC42.html';
  const nothing = async (): Promise<void> => {};
  const text = (): string => found(current)[1].explanations[language()].answer.notes.join('\n');

  const replay: Backend = {
    startUp: async () => ({
      version: found(Object.values(recordings)[0]).report.version,
      language: 'en',

      compare_with: null,
      helpdesk: null,

      warning: null,
      ...preset,
    }),
    applySettings: nothing,
    setZoom: nothing,
    onMenu: async (handle) => void (controls.choose = handle),
    saveLog: file,

    describeAddress: async (text) => describe(text),
    runTest(order, _pages, onProgress, onAnswer) {
      const { report, explanations } = found(recordings[controls.next]);
      controls.answerEarly = () => onAnswer({ report, explanation: explanations[language()] });
      return test(order, onProgress);
    },
    upload: (order, upload, replace, onProgress) =>
      controls.occupied && !replace ? Promise.reject(controls.occupied) : test(order, onProgress, { upload }),
    watch(order, _everySeconds, _pages, onSample, onProgress) {
      const { report, explanations } = found(recordings[controls.next]);
      const { headline, tone } = explanations[language()].answer;
      const totals = report.sides.map((side) => side.phases.total_ms);
      onSample({ created: report.created, totals, headline, tone, id: null });
      return test(order, onProgress);
    },
    listSignIns: async () => controls.signIns,
    forgetSignIns: async () => void (controls.signIns = []),
    reply: nothing,
    cancel: async () => controls.finish(),
    async experiment(side, _request, _secrets, onProgress) {
      onProgress({ event: 'experimenting', side, kind: 'parallel' });
      await held();
      return revise((report) => report);
    },
    namedSites: async () => ({ by_user: sites, by_administrator: [] }),
    nameSites: async (named) => ({ by_user: (sites = named), by_administrator: [] }),
    checkConnection: async () => keep(controls.next, (report) => report),
    listCertificates: async () => [{ id: 'store-1', name: 'CN=Staff', needs_password: false }],
    chooseCertificate: async () => ({ id: 'file-1', name: 'staff.p12', needs_password: true }),

    chooseFiles: nothing,
    onOpened: async (handle) => void (controls.hand = handle),
    readLink: async (link) => JSON.parse(decodeURIComponent(found(LINK.exec(link)?.[1]))) as RequestLink,
    async compose([first, second], is_before_and_after) {
      if (first?.kind !== 'kept' || second?.kind !== 'kept')
        return keep(controls.next, (report) => ({ ...report, options: null }));
      pairs.push({
        tests: [
          [first.id, first.side],
          [second.id, second.side],
        ],
        is_before_and_after,
      });
      const { ticket, helpdesk } = found(history.get(first.id)).report;
      const { report, explanations } = found(recordings[controls.next]);
      return show(null, {
        report: { ...report, options: null, ticket, helpdesk, is_before_and_after },
        explanations,
      });
    },
    listConnections: async () => ({ count: CONNECTIONS.length, connections: CONNECTIONS }),
    showExample: async (example: Example) => show(null, found(recordings[example])),

    groupKept: async () => group[language()],
    rewordGroup: async () => group[language()],
    openMember: async () => keep(controls.next, (report) => report),
    exportGroup: file,

    listHistory: async () => [...history].map(entryOf).sort((a, b) => b.created.localeCompare(a.created)),
    openKept: async (id) => show(id, found(history.get(id))),
    async deleteKept(id) {
      deleted.set(id, found(history.get(id)));
      history.delete(id);
    },
    restoreKept: async (id) => void history.set(id, found(deleted.get(id))),
    annotate: async (ticket, note, details) =>
      revise((report) => ({ ...withDetails(report, details), ticket: ticket || null, note: note || null })),
    reword: async () => revise((report) => report),
    swapPage: async () => revise((report) => report),
    keepPictures: async (keeps) => ({ ...revise((report) => report), keeps_pictures: keeps }),

    previewExport: async () => ({ text: text(), sides: [] }),
    export: file,
    savePicture: file,
    makeLink: async (link) => `burstscope://test?${encodeURIComponent(JSON.stringify(link))}`,
    saveRequest: file,
    sendBack: async () => ({ path: await file(), text: text(), mail_opened: controls.hasMailProgram }),
    showSent: nothing,
  };

  const backend = new Proxy(replay, {
    get:
      (target, name: keyof Backend) =>
      async (...values: unknown[]) => {
        // As JSON, which is how values reach the real one.
        controls.calls.push({ name, values: JSON.parse(JSON.stringify(values)) as unknown[] });
        if (controls.stalled.includes(name)) return new Promise(() => {});
        if (controls.failures[name]) throw controls.failures[name];
        return Reflect.apply(target[name], target, values);
      },
  });
  return { backend, controls };
}
