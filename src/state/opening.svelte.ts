import type { Offered, Opened, Pair, Pick, Problem, RequestLink } from '../bindings';
import { subjectOf } from './form.svelte';
import type { Session } from './session.svelte';

export interface OpenCapture extends Offered {
  file: number;
  name: string;
  /** The connection that the user picked, or the site that they named. With neither, the backend chooses. */
  connection: number | null;
  site: string | null;
}

function picksOf(captures: OpenCapture[]): Pick[] {
  return captures.map(({ file, connection, site }) => ({ kind: 'capture', file, connection, site }));
}

/** Shows what is handed to the window: captures, HARs, reports and requests. */
export class Opening {
  /** The files behind the report on screen. */
  captures: OpenCapture[] = $state.raw([]);
  /** What the comparison on screen was made of. */
  picks: Pick[] = $state.raw([]);
  /** Whether the next capture joins the one on screen, rather than replacing it. */
  private joinsNext = false;
  private readonly session: Session;

  constructor(session: Session) {
    this.session = session;
  }

  /** With `joins`, the capture on screen stays as A, and the chosen one becomes B. */
  async chooseFiles(joins = false): Promise<void> {
    this.joinsNext = joins;
    await this.session.messages.attempt(() => this.session.backend.chooseFiles());
  }

  async receive(opened: Opened[]): Promise<void> {
    const { session } = this;
    if (opened.length === 0) return;
    // A link that is clicked during a test is shown after it.
    await session.job.idle();
    // A recording from the user's own browser takes the place of the test that was asked for.
    const asked = session.dialog === 'own-browser' && {
      ticket: session.form.request.ticket,
      ...session.details,
    };
    session.close();
    const captures = opened.filter((item) => item.kind === 'capture').slice(0, 2);
    const reports = opened.filter((item) => item.kind === 'report').map((item) => item.shown);
    const kept = reports.flatMap(({ id }): Pick[] => (id ? [{ kind: 'kept', id, side: 0 }] : []));
    if (kept.length > 0 && kept.length + captures.length > 1) {
      await this.compare([
        ...kept,
        ...captures.map(({ file }): Pick => ({ kind: 'capture', file, connection: null, site: null })),
      ]);
    } else if (captures.length > 0) {
      await this.openCaptures(captures);
      if (asked && !session.messages.problem)
        await session.revise(() => session.backend.annotate(asked.ticket ?? '', '', asked));
    } else if (reports[0]) {
      // A test that ended meanwhile has taken its place as the backend's current report.
      if (reports[0].id) await session.openKept(reports[0].id);
      else session.show(reports[0]);
    }
    for (const item of opened) {
      if (item.kind === 'group') {
        session.group.show(item.text);
        void session.history.load();
      }
      if (item.kind === 'request') this.ask(item);
      if (item.kind === 'unusable') session.messages.problem = item.problem.text;
    }
  }

  async readLink(text: string): Promise<void> {
    this.session.messages.clear();
    const link = await this.session.messages.attempt(() => this.session.backend.readLink(text));
    if (link) this.ask(link);
  }

  /** Fills the form in and no more. Headers typed for another site do not stay in it. */
  private ask({ request, helpdesk }: RequestLink): void {
    const { session } = this;
    const address = request.addresses[0]?.trim() ?? '';
    const ticket = { number: request.ticket ?? '', helpdesk: helpdesk ?? null, address };
    session.close();
    session.show(null);
    session.form.fill(subjectOf(request.addresses, { ticket, action: request.action ?? null }), {
      options: request.options,
    });
    session.isAsked = true;
  }

  async compare(picks: Pick[], captures: OpenCapture[] = [], isBeforeAndAfter = false): Promise<void> {
    const { session } = this;
    const { backend, job } = session;
    const shown = await job.run({ kind: 'reading', fraction: 0 }, () =>
      backend.compose(picks, isBeforeAndAfter, job.onProgress),
    );
    if (!shown) return;
    session.show(shown);
    [this.captures, this.picks] = [captures, picks];
    void session.history.load();
  }

  compareAgain({ tests, is_before_and_after }: Pair): Promise<void> {
    return this.compare(
      tests.map(([id, side]) => ({ kind: 'kept', id, side })),
      [],
      is_before_and_after,
    );
  }

  /** The test stays in the form with its ticket, ready for one more run. */
  async compareWithEarlier(side: number): Promise<void> {
    const { session } = this;
    const { earlier, shown } = session;
    if (!earlier?.id || !shown?.id) return;
    await this.compare([earlier.id, shown.id].map((id) => ({ kind: 'kept', id, side })));
    session.fillFormFrom(shown);
  }

  chooseConnection(side: number, connection: number): Promise<void> {
    return this.choose(side, { connection, site: null });
  }

  nameSite(side: number, site: string): Promise<void> {
    return this.choose(side, { connection: null, site: site.trim() || null });
  }

  private async choose(side: number, choice: Partial<OpenCapture>): Promise<void> {
    const captures = this.captures.map((capture, index) =>
      index === side ? { ...capture, ...choice } : capture,
    );
    await this.compare(picksOf(captures), captures);
  }

  private async openCaptures(files: { file: number; name: string }[]): Promise<void> {
    const { session } = this;
    const { backend, job } = session;
    const captures = this.joinsNext ? this.captures.slice(0, 1) : [];
    this.joinsNext = false;
    const shown = await job.run({ kind: 'reading', fraction: 0 }, async () => {
      for (const { file, name } of files.slice(0, 2 - captures.length)) {
        // A file that cannot be listed fails again when it is analysed, and is explained there.
        const list = await backend.listConnections(file, job.onProgress).catch((error: Problem) => {
          if (error.code === 'cancelled') throw error;
        });
        const { count, connections } = list ?? { count: 0, connections: [] };
        captures.push({ file, name, count, connections, connection: null, site: null });
      }
      return backend.compose(picksOf(captures), false, job.onProgress);
    });
    if (!shown) return;
    session.show(shown);
    [this.captures, this.picks] = [captures, picksOf(captures)];
  }
}
